package dev.wayfield.formats.graph;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.BooleanParser;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvCursor;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.NumberParser;
import dev.wayfield.formats.text.TextSample;
import dev.wayfield.map.Speeds;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a table with one edge to a row, and its node list if it has one. */
public final class EdgeCsvReader {
  public static final String NAME_THE_COLUMNS =
      "say which columns to read, as in --columns from=HEADING,to=HEADING,cost=HEADING";

  private static final List<CsvColumn> COLUMNS =
      List.of(
          CsvColumn.FROM,
          CsvColumn.TO,
          CsvColumn.COST,
          CsvColumn.LENGTH,
          CsvColumn.ONE_WAY,
          CsvColumn.TWO_WAY,
          CsvColumn.REVERSE_COST,
          CsvColumn.WIDTH,
          CsvColumn.SPEED,
          CsvColumn.SPEED_KPH,
          CsvColumn.ACCESS,
          CsvColumn.CLOSED,
          CsvColumn.EDGE_ID);
  private static final List<CsvColumn> NUMBERS =
      List.of(
          CsvColumn.COST,
          CsvColumn.LENGTH,
          CsvColumn.REVERSE_COST,
          CsvColumn.WIDTH,
          CsvColumn.SPEED);

  private static final String BACKWARD = "(?i)-1|reversed?|tf";

  private final MapSource source;
  private final CsvCursor csv;
  private final CsvHeader header;
  private final CsvNumbers numbers;
  private final GraphBuilder graph = new GraphBuilder();

  private EdgeCsvReader(MapSource source, CsvCursor csv, CsvHeader header) {
    this.source = source;
    this.csv = csv;
    this.header = header;
    this.numbers =
        new CsvNumbers(csv, i -> NUMBERS.stream().anyMatch(column -> header.index(column) == i));
  }

  public static MapDefinition read(MapSource source) throws IOException {
    TextSample head = TextSample.of(source);
    var choice = new ColumnChoice(source);
    Delimiter delimiter =
        Arrays.stream(Delimiter.values())
            .filter(each -> each.findsHeader(head, choice::isEdgeHeader))
            .findFirst()
            .orElseGet(() -> Delimiter.of(head));
    try (CsvCursor csv = new CsvCursor(source, delimiter)) {
      CsvHeader header;
      if (delimiter.findsHeader(head, choice::isEdgeHeader)) {
        header =
            CsvHeader.find(
                csv, row -> delimiter.isHeader(row, choice::isEdgeHeader), COLUMNS, "from,to,cost");
      } else if (!choice.isEmpty()) {
        throw source.error(
            "no header has the columns for from and to", "check the headings in --columns");
      } else {
        boolean costs = delimiter.dataRows(head).stream().anyMatch(row -> row.size() > 2);
        List<String> first =
            head.lines().isEmpty() ? List.of() : delimiter.split(head.lines().get(0));
        if (costs
            && first.size() > 2
            && !first.get(0).startsWith("#")
            && !CsvNumbers.isNumber(first.get(2))) {
          throw source.error(
              "the header " + quote(head.lines().get(0)) + " is not understood", NAME_THE_COLUMNS);
        }
        List<String> assumed = List.of("from", "to", "cost").subList(0, costs ? 3 : 2);
        source.note("there is no header, so the columns were read as " + String.join(",", assumed));
        header = new CsvHeader(csv, assumed, COLUMNS);
      }
      return new EdgeCsvReader(source, csv, header).readEdges();
    }
  }

  private MapDefinition readEdges() throws IOException {
    MapSource nodeList = source.nodeFile("(?i)edge(?=s?[^a-z]|s?$)", "node");
    boolean geographic = nodeList != null && NodeCsvReader.read(nodeList, graph);
    boolean countHops =
        !header.has(CsvColumn.COST)
            && !header.has(CsvColumn.LENGTH)
            && graph.nodes().stream().allMatch(node -> node.getX() == null);
    if (countHops) {
      source.note("there are no costs and no coordinates, so every edge costs 1");
    }
    while (header.nextRow()) {
      // The sums of numbered nodes would look like two more nodes.
      if (header.index(CsvColumn.FROM) > 0
          && header.index(CsvColumn.TO) > 0
          && csv.cell(0).matches("(?i)(?:grand )?totals?|sum")) {
        source.ignore("rows of totals");
        continue;
      }
      String from = header.required(CsvColumn.FROM);
      String to = header.required(CsvColumn.TO);
      if (nodeList == null) {
        graph.addIfNew(source, csv.line(), new Node(from, null, null, null));
        graph.addIfNew(source, csv.line(), new Node(to, null, null, null));
      }
      Double cost = countHops ? Double.valueOf(1) : number(CsvColumn.COST, "the cost");
      if (header.has(CsvColumn.REVERSE_COST)) {
        addDirections(from, to, cost);
      } else if (header.cell(CsvColumn.ONE_WAY).matches(BACKWARD)) {
        addEdge(to, from, cost, true);
      } else {
        addEdge(from, to, cost, isOneWay());
      }
    }
    if (nodeList == null) {
      noteSpellings();
    } else {
      noteIsolatedNodes();
    }
    MapDefinition definition = graph.buildCheckingLengths(source, geographic);
    CostScale.keepSmallCostsApart(source, definition);
    return definition;
  }

  /** As in pgRouting, a negative cost closes its direction. */
  private void addDirections(String from, String to, @Nullable Double cost) throws IOException {
    Double back = number(CsvColumn.REVERSE_COST, "the reverse cost");
    boolean forward = cost == null || cost >= 0;
    boolean backward =
        back != null && back >= 0 && (header.cell(directionColumn()).isEmpty() || !isOneWay());
    if (forward) {
      addEdge(from, to, cost, !(backward && Objects.equals(cost, back)));
    }
    if (backward && !Objects.equals(cost, back)) {
      addEdge(to, from, back, true);
    }
    if (!forward && !backward) {
      source.ignore("edges that are closed in both directions");
    }
  }

  private void addEdge(String from, String to, @Nullable Double cost, boolean oneWay)
      throws IOException {
    RoadAttributes road = RoadAttributes.of(source, this::roadAttribute);
    if (road.closed() || flag(CsvColumn.CLOSED, "the closure")) {
      source.ignore("edges that are closed");
      return;
    }
    Edge edge = Edges.of(from, to, cost, oneWay, width());
    edge.setDestinationOnly(road.destinationOnly());
    Double speed = number(CsvColumn.SPEED, "the speed");
    if (speed != null && !Speeds.isInRange(speed)) {
      throw csv.error("the speed is " + Descriptions.plain(speed), "make it " + Speeds.RANGE);
    }
    edge.setSpeed(speed != null ? speed : road.speed());
    // Where one column is both cost and length, a negative value only closes a direction.
    Double length = number(CsvColumn.LENGTH, "the length");
    edge.setLength(
        length != null && length < 0 && header.has(CsvColumn.REVERSE_COST) ? cost : length);
    edge.setId(StringUtils.defaultIfEmpty(header.cell(CsvColumn.EDGE_ID), null));
    graph.add(source, csv.line(), edge);
  }

  private String roadAttribute(String name) {
    return switch (name) {
      case "access" -> header.cell(CsvColumn.ACCESS).toLowerCase(Locale.ROOT);
      case "speed_kph" -> header.cell(CsvColumn.SPEED_KPH).toLowerCase(Locale.ROOT);
      default -> "";
    };
  }

  /** False if the cell is empty. */
  private boolean flag(CsvColumn column, String meaning) {
    String cell = header.cell(column);
    Boolean flag = cell.isEmpty() ? Boolean.FALSE : BooleanParser.parse(cell);
    if (flag == null) {
      throw csv.error(meaning + " " + quote(cell) + " is not clear", "write true or false");
    }
    return flag;
  }

  private CsvColumn directionColumn() {
    return header.has(CsvColumn.ONE_WAY) ? CsvColumn.ONE_WAY : CsvColumn.TWO_WAY;
  }

  /**
   * A row of totals below a node list would be read as a node, so nodes without edges are reported.
   */
  private void noteIsolatedNodes() {
    List<String> isolated = graph.isolatedNodes();
    if (!isolated.isEmpty()) {
      source.note("nodes with no edge: " + isolated.size() + ", such as " + quote(isolated.get(0)));
    }
  }

  /**
   * Without a node list, a name that is spelled another way creates a new node, so such pairs are
   * reported.
   */
  private void noteSpellings() {
    Map<String, String> seen = new HashMap<>();
    for (Node node : graph.nodes()) {
      String other = seen.put(looseSpelling(node.getId()), node.getId());
      if (other != null) {
        source.note(quote(other) + " and " + quote(node.getId()) + " are different nodes");
        return;
      }
    }
  }

  /** The same for names that differ in letter case, and for 12 and 12.0. */
  private static String looseSpelling(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    double number = NumberParser.parse(plain);
    return Math.abs(number) < 0x1p53 ? Double.toString(number) : plain;
  }

  private @Nullable Double number(CsvColumn column, String meaning) throws IOException {
    return header.cell(column).isEmpty() ? null : numbers.read(header.index(column), meaning);
  }

  private @Nullable Double width() throws IOException {
    Double width = number(CsvColumn.WIDTH, "the width");
    if (width != null && width < 0) {
      throw csv.error("the width " + Descriptions.plain(width) + " is negative", "fix the value");
    }
    return width;
  }

  private boolean isOneWay() {
    CsvColumn column = directionColumn();
    String cell = header.cell(column);
    if (cell.isEmpty()) {
      return source.options().oneWay();
    }
    if (column == CsvColumn.ONE_WAY && cell.matches("(?i)ft|b")) {
      return cell.equalsIgnoreCase("ft");
    }
    return flag(column, "the direction") == (column == CsvColumn.ONE_WAY);
  }
}
