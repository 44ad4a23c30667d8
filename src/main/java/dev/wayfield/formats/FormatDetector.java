package dev.wayfield.formats;

import dev.wayfield.formats.graph.EdgeCsvReader;
import dev.wayfield.formats.grid.TextGridReader;
import dev.wayfield.formats.site.LifReader;
import dev.wayfield.formats.site.Nav2Reader;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CostCells;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import dev.wayfield.formats.text.LazyDocument;
import dev.wayfield.formats.text.TextFiles;
import dev.wayfield.formats.text.TextSample;
import dev.wayfield.formats.text.XmlCursor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Detects a file's format from its content. The file's name is not used. */
final class FormatDetector {
  private static final int MAGIC_BYTES = 16;
  private static final int MAX_TITLE_LINES = 4;

  /** PNG, JPEG, GIF, BMP, TIFF and Netpbm. */
  private static final Pattern IMAGE =
      Pattern.compile(
          "(?s)\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|BM....\\x00|II\\*\\x00|MM\\x00\\*|P[1-6]\\s+[#\\d]");

  private static final Pattern PBF = Pattern.compile("(?s)....\\n\\tOSMHeader");

  /** Matrix Market, Pajek, OFF, PLY, PCD, TSPLIB and ESRI grids, whose numbers look like costs. */
  private static final String OTHER_TABLES =
      "%%MatrixMarket|\\*Vertices\\h+\\d|\\A(?:OFF|ply)\\h*$|FIELDS\\h+x\\h|(?:NODE_COORD|EDGE_WEIGHT)_SECTION|NODATA_value\\h";

  private static final String UNKNOWN = "the format of this file is unknown";
  private static final String SEE_FORMATS = "docs/reference/maps.md lists the formats";

  private FormatDetector() {}

  static MapFormat detect(MapSource source, LazyDocument document) throws IOException {
    String magic;
    try (InputStream in = TextFiles.bytes(source.file())) {
      magic = new String(in.readNBytes(MAGIC_BYTES), StandardCharsets.ISO_8859_1);
    }
    if (IMAGE.matcher(magic).lookingAt()) {
      return MapFormat.IMAGE;
    }
    if (PBF.matcher(magic).lookingAt()) {
      return MapFormat.OSM_PBF;
    }
    TextSample head = TextSample.of(source);
    if (head.lines().isEmpty()) {
      throw source.error("the file is empty", "check that this is the right file");
    }
    if (head.startsWith("```")) {
      throw source.error(1, "the map is inside a Markdown code fence", "remove the ``` lines");
    }
    if (head.startsWith("<")) {
      return ofXml(source);
    }
    return head.isJson() ? ofJson(source, document.root()) : ofText(source, head);
  }

  private static MapFormat ofXml(MapSource source) throws IOException {
    try (XmlCursor xml = new XmlCursor(source)) {
      String root = xml.nextChild() ? xml.name() : "";
      // Other programs call their root that too.
      if (root.equals("model") && TextSample.of(source).hasLine(".*<point\\s")) {
        return MapFormat.OPENTCS;
      }
      if (root.equals("map") && xml.attributes().containsKey("width")) {
        return MapFormat.TILED;
      }
      return switch (root) {
        case "osm" -> MapFormat.OSM_XML;
        case "graphml" -> MapFormat.GRAPHML;
        default ->
            throw xml.error(UNKNOWN + ": it is XML that starts with <" + root + ">", SEE_FORMATS);
      };
    }
  }

  private static MapFormat ofJson(MapSource source, DocumentNode document) {
    DocumentNode first = document.node().has(0) ? document.items().get(0) : document;
    if (DefinitionReader.isDefinition(document)) {
      return MapFormat.WAYFIELD;
    } else if (first.get("type").is("map-change") || first.get("agent").exists()) {
      throw source.error("this holds events, not a map", "give it to plan or send");
    } else if (LifReader.isLif(document)) {
      return MapFormat.LIF;
    } else if (document.get("layers").exists()
        && Stream.of("width", "tilewidth", "tilesets")
            .anyMatch(field -> document.get(field).exists())) {
      return MapFormat.TILED;
    } else if (document.get("image").exists() && document.get("resolution").exists()) {
      return MapFormat.ROS;

    } else if (document.get("elements").exists() && document.get("version").exists()) {
      throw source.error(
          "this is OpenStreetMap data as JSON",
          "download it as XML, with [out:xml] in an Overpass query");
    } else if (GeoJsonFeature.isGeoJson(first)) {
      return ofGeoJson(source, document);
    }
    throw source.error(UNKNOWN + ": it is JSON of another kind", SEE_FORMATS);
  }

  private static MapFormat ofGeoJson(MapSource source, DocumentNode document) {
    if (Nav2Reader.isRouteGraph(document)) {
      return MapFormat.NAV2;
    }
    List<GeoJsonFeature> features = GeoJsonFeature.allIn(document);
    boolean lines =
        features.stream().anyMatch(feature -> feature.shape() == GeoJsonFeature.Shape.LINE);
    boolean areas =
        features.stream().anyMatch(feature -> feature.shape() == GeoJsonFeature.Shape.POLYGON);
    if (lines && areas) {
      throw source.error(
          "this GeoJSON has both lines and polygons",
          "choose with --map-format geojson-lines or --map-format geojson-polygons");
    }
    if (!lines && !areas) {
      throw source.error("this GeoJSON has no lines and no polygons", "export those too");
    }
    return lines ? MapFormat.GEOJSON_LINES : MapFormat.GEOJSON_POLYGONS;
  }

  private static MapFormat ofText(MapSource source, TextSample head) {
    if (head.hasLine(OTHER_TABLES)) {
      throw source.error(UNKNOWN, SEE_FORMATS);
    } else if (head.hasLine("type\\h+octile|(?:height|width)\\h+-?\\d+\\h*$")) {
      return MapFormat.MOVING_AI;
    } else if (head.hasLine("levels\\h*:") && head.hasLine("(?:lanes|vertices)\\h*:")) {
      return MapFormat.OPEN_RMF;
    } else if (head.hasLine("[\"']?(?:free|occupied)_thresh[\"']?\\h*:")
        || (head.hasLine("image\\h*:") && head.hasLine("resolution\\h*:"))) {
      return MapFormat.ROS;
    } else if (head.hasLine("p\\h+aux\\h")) {
      throw source.error("this holds only the coordinates of a graph", "name its .gr file");
    } else if (head.hasLine("p\\h+sp\\h")) {
      return MapFormat.DIMACS;
    } else if (head.hasLine("mesh\\s+\\d+\\s+-?\\d")) {
      return MapFormat.POLYANYA;
    } else if (head.hasLine("v(?:\\h+[-+.,\\d][-+.,\\de]*){3}")) {
      return MapFormat.OBJ;
    } else if (head.hasLine("version\\h+1(?:\\.0)?\\s+\\d+\\h+\\S*[a-z]")) {
      throw source.error("this is a scenario, not a map", "name the map that it is for");
    }
    return ofTable(source, head);
  }

  private static MapFormat ofTable(MapSource source, TextSample head) {
    Delimiter delimiter = Delimiter.of(head);
    if (source.options().columns() != null
        || delimiter.findsHeader(head, CsvColumn::isEdgeHeader)) {
      return MapFormat.EDGE_CSV;
    }
    if (delimiter.findsHeader(head, CsvColumn::isNodeHeader)) {
      throw source.error("this is a node list", "name the edge list, and pass this as --nodes");
    }
    List<List<String>> rows = delimiter.dataRows(head);
    long gridRows = head.lines().stream().filter(TextGridReader::looksLikeRow).count();
    if (gridRows >= rows.size() && isMostOf(gridRows, head)) {
      return MapFormat.ROWS;
    }
    if (!rows.isEmpty() && rows.stream().allMatch(FormatDetector::isNamedEdge)) {
      return MapFormat.EDGE_CSV;
    }
    List<List<String>> costRows = rows.stream().filter(FormatDetector::isCostRow).toList();
    String header = rows.isEmpty() ? null : ownHeader(head, delimiter, rows.get(0));
    if (header != null && isMostOf(rows.size(), head)) {
      throw source.error(
          "the header " + MapSource.quote(header) + " is not understood",
          EdgeCsvReader.NAME_THE_COLUMNS + ", or pass --map-format cost-csv if this is a grid");
    }
    if (!isMostOf(costRows.size(), head)) {
      throw source.error(
          UNKNOWN, "an edge list needs a header such as from,to,cost, and " + SEE_FORMATS);
    }
    boolean tallOrHeaded = rows.size() > 3 || head.lines().size() > rows.size();
    if (tallOrHeaded && mayBeNumberedEdges(rows)) {
      throw source.error(
          "these numbers could be an edge list or a grid of costs",
          "add the header from,to,cost, or pass --map-format edge-csv or --map-format cost-csv");
    }
    return MapFormat.COST_CSV;
  }

  /** Whether so many lines are the body of a text, which may have a few lines of title. */
  private static boolean isMostOf(long lines, TextSample head) {
    return lines > 0 && head.lines().size() - lines <= Math.max(MAX_TITLE_LINES, lines);
  }

  /** One cell may be mistyped, which the reader will point out. */
  private static boolean isCostRow(List<String> row) {
    long others = row.stream().filter(cell -> !CostCells.isCell(cell)).count();
    return others == 0 || (others == 1 && row.size() > 2);
  }

  /**
   * The line above the first row, if it has a heading for each column. Headings such as A, B, C or
   * V1, V2, V3 only count the columns of a grid.
   */
  private static @Nullable String ownHeader(
      TextSample head, Delimiter delimiter, List<String> firstRow) {
    int first = head.lines().stream().map(delimiter::split).toList().indexOf(firstRow);
    String above = first > 0 ? head.lines().get(first - 1) : "";
    List<String> headings = delimiter.split(above);
    boolean counts =
        headings.stream()
            .allMatch(heading -> heading.matches("(?i)[a-z]|(?:v|x|c|col|column)[ _]?\\d+"));
    return headings.size() == firstRow.size() && !counts && !above.startsWith("# ") ? above : null;
  }

  private static boolean isNamedEdge(List<String> row) {
    return row.size() == 3
        && !(CostCells.isCell(row.get(0)) && CostCells.isCell(row.get(1)))
        && CsvNumbers.isNumber(row.get(2));
  }

  /** Neighbours in a grid are often equal, but few edges are loops. */
  private static boolean mayBeNumberedEdges(List<List<String>> rows) {
    long loops = rows.stream().filter(row -> row.get(0).equals(row.get(1))).count();
    return loops <= rows.size() / 5
        && rows.stream()
            .allMatch(
                row -> row.size() <= 3 && row.get(0).matches("\\d+") && row.get(1).matches("\\d+"));
  }
}
