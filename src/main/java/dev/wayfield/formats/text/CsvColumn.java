package dev.wayfield.formats.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The columns of edge lists and node lists. Each has the headings that name it, in order of
 * preference.
 */
public enum CsvColumn {
  FROM(
      "from source src start origin u node1 fromid fromnode fromnodeid sourceid startid startnode"),
  TO("to target dst dest destination end v node2 toid tonode tonodeid targetid endid endnode"),
  COST("cost weight length distance dist time traveltime duration"),
  LENGTH("lengthm length distance dist"),
  ONE_WAY("oneway directed"),
  TWO_WAY("twoway bidirectional"),
  REVERSE_COST("reversecost costreverse rcost"),
  WIDTH("width"),
  /** No heading says that its unit is the map's own for each second, so the user must name it. */
  SPEED("-"),
  SPEED_KPH("speedkph speedkmh kmh"),
  ACCESS("access"),
  CLOSED("closed blocked"),
  EDGE_ID("edgeid id gid"),
  FLOOR("floor"),
  ID("id nodeid node osmid name label"),
  X("x xcoord"),
  Y("y ycoord"),
  LONGITUDE("lon lng long longitude"),
  LATITUDE("lat latitude");

  public static final int ABSENT = -1;

  /** A row with more cells than this is taken for a grid row, never a header. */
  private static final int MAX_COLUMNS = 200;

  private static final Pattern UNIT_OR_PUNCTUATION = Pattern.compile("[(\\[].*|[^\\p{L}\\p{N}]");

  private final String headings;

  CsvColumn(String headings) {
    this.headings = headings;
  }

  /** Its name in {@code --columns}. */
  public String optionName() {
    return switch (this) {
      case LONGITUDE -> "lon";
      case LATITUDE -> "lat";
      default -> name().toLowerCase(Locale.ROOT).replace('_', '-');
    };
  }

  /** Where this column stands in a header, or {@link #ABSENT}. */
  public int indexIn(List<String> header) {
    List<String> given = header.stream().map(CsvColumn::normalise).toList();
    return Arrays.stream(headings.split(" "))
        .map(given::indexOf)
        .filter(index -> index != ABSENT)
        .findFirst()
        .orElse(ABSENT);
  }

  public boolean isIn(List<String> header) {
    return indexIn(header) != ABSENT;
  }

  public static boolean isEdgeHeader(List<String> row) {
    return row.size() <= MAX_COLUMNS && FROM.isIn(row) && TO.isIn(row);
  }

  public static boolean isNodeHeader(List<String> row) {
    return row.size() <= MAX_COLUMNS && ID.isIn(row) && (X.isIn(row) || LONGITUDE.isIn(row));
  }

  /** Drops letter case, punctuation and a unit in brackets: "One-Way" or "Cost (m)". */
  public static String normalise(String heading) {
    return UNIT_OR_PUNCTUATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
