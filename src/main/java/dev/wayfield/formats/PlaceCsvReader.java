package dev.wayfield.formats;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvCursor;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.TextSample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a table of places, each with a node or with coordinates, and perhaps a name. */
public final class PlaceCsvReader {
  private static final String EXAMPLE =
      "start with a header such as name,x,y or name,lon,lat or name,node";

  private final CsvCursor csv;
  private final List<String> headings;
  private final int x;
  private final int y;
  private final int z;
  private final int heading;
  private final int floor;
  private final int node;
  private final int name;
  private final CsvNumbers numbers;

  private PlaceCsvReader(CsvCursor csv) {
    this.csv = csv;
    headings = csv.cells();
    List<String> known = normalised(headings);
    boolean degrees = hasDegrees(known);
    x = unique((degrees ? CsvColumn.LONGITUDE : CsvColumn.X).indexIn(known));
    y = unique((degrees ? CsvColumn.LATITUDE : CsvColumn.Y).indexIn(known));
    z = unique(known.indexOf("z"));
    heading = unique(known.indexOf("heading"));
    floor = unique(CsvColumn.FLOOR.indexIn(known));
    node = unique(nodeIndex(known));
    name = known.contains("name") ? known.indexOf("name") : CsvColumn.ID.indexIn(known);
    numbers =
        new CsvNumbers(
            csv, column -> column == x || column == y || column == z || column == heading);
  }

  /**
   * A place with no name is called by its node, or else its coordinates. Other columns are left
   * alone. The source collects the notes.
   *
   * @throws MapFormatException if the file cannot be read, or has no place
   */
  public static List<NamedPlace> read(MapSource source) {
    source.checkNotPipe();
    try (var csv = new CsvCursor(source, delimiter(TextSample.of(source)))) {
      if (!csv.skipToHeader(PlaceCsvReader::isHeader)) {
        throw source.error("no header names a node or both coordinates", EXAMPLE);
      }
      return new PlaceCsvReader(csv).readRows();
    } catch (IOException e) {
      throw MapFormatException.unreadable(source.file(), e);
    }
  }

  /** The rows cannot tell it, since a table of nodes may hold no number but that in "Bay 2". */
  private static Delimiter delimiter(TextSample head) {
    return Stream.of(Delimiter.COMMA, Delimiter.SEMICOLON, Delimiter.TAB, Delimiter.BAR)
        .filter(delimiter -> delimiter.findsHeader(head, PlaceCsvReader::isHeader))
        .findFirst()
        .orElse(Delimiter.SPACE);
  }

  private static boolean isHeader(List<String> row) {
    return nodeIndex(normalised(row)) != CsvColumn.ABSENT
        || hasDegrees(row)
        || (CsvColumn.X.isIn(row) && CsvColumn.Y.isIn(row));
  }

  private static boolean hasDegrees(List<String> row) {
    return CsvColumn.LONGITUDE.isIn(row) && CsvColumn.LATITUDE.isIn(row);
  }

  private static int nodeIndex(List<String> known) {
    return known.indexOf(known.contains("node") ? "node" : "nodeid");
  }

  private static List<String> normalised(List<String> row) {
    return row.stream().map(CsvColumn::normalise).toList();
  }

  private int unique(int column) {
    List<String> known = normalised(headings);
    if (column != CsvColumn.ABSENT && known.lastIndexOf(known.get(column)) != column) {
      throw csv.error(
          "there are two columns " + MapSource.quote(headings.get(column)), "remove or rename one");
    }
    return column;
  }

  private List<NamedPlace> readRows() throws IOException {
    List<NamedPlace> places = new ArrayList<>();
    while (csv.nextUnder(headings)) {
      boolean isNode = !csv.cell(node).isEmpty();
      if (!isNode && csv.cell(x).isEmpty() && csv.cell(y).isEmpty()) {
        throw csv.error("the row has no place", "fill it in or remove the row");
      }
      Place place = isNode ? Places.node(text(node)) : point();
      place.setHeading(optional(heading, "the heading"));
      String unnamed = isNode ? text(node) : csv.cell(x) + "," + csv.cell(y);
      places.add(new NamedPlace(StringUtils.defaultIfEmpty(text(name), unnamed), place));
    }
    if (places.isEmpty()) {
      throw csv.source().error("the file has no place", "add a row for each");
    }
    return places;
  }

  private String text(int column) {
    String text = csv.cell(column);
    csv.source().checkDecoded(csv.line(), text);
    return text;
  }

  private Place point() throws IOException {
    Place place = Places.of(numbers.read(x, "x"), numbers.read(y, "y"), optional(z, "z"), null);
    place.setFloor(StringUtils.defaultIfEmpty(text(floor), null));
    return place;
  }

  private @Nullable Double optional(int column, String meaning) throws IOException {
    return csv.cell(column).isEmpty() ? null : numbers.read(column, meaning);
  }
}
