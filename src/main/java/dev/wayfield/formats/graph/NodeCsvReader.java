package dev.wayfield.formats.graph;

import dev.wayfield.events.Node;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvCursor;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.TextSample;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Reads the node list that goes with a CSV edge list. */
final class NodeCsvReader {
  private NodeCsvReader() {}

  /** Adds the nodes to a graph, and returns whether their coordinates are geographic. */
  static boolean read(MapSource source, GraphBuilder graph) {
    try (CsvCursor csv = new CsvCursor(source, Delimiter.of(TextSample.of(source)))) {
      List<CsvColumn> wanted =
          List.of(
              CsvColumn.ID,
              CsvColumn.X,
              CsvColumn.Y,
              CsvColumn.LONGITUDE,
              CsvColumn.LATITUDE,
              CsvColumn.FLOOR);
      var choice = new ColumnChoice(source);
      CsvHeader header =
          CsvHeader.find(csv, row -> choice.has(CsvColumn.ID, row), wanted, "id,x,y");
      Boolean chosen = source.options().geographic();
      boolean degrees =
          header.has(CsvColumn.LONGITUDE)
              && !(header.has(CsvColumn.X) && Boolean.FALSE.equals(chosen));
      boolean geographic = chosen != null ? chosen : degrees;
      int x = header.index(degrees ? CsvColumn.LONGITUDE : CsvColumn.X);
      int y = header.index(degrees ? CsvColumn.LATITUDE : CsvColumn.Y);
      CsvNumbers numbers = new CsvNumbers(csv, column -> column == x || column == y);
      while (header.nextRow()) {
        String id = header.required(CsvColumn.ID);
        Node node = new Node(id, null, null, null);
        if (!csv.cell(x).isEmpty() || !csv.cell(y).isEmpty()) {
          double east = numbers.read(x, degrees ? "the longitude" : "x");
          double north = numbers.read(y, degrees ? "the latitude" : "y");
          if (geographic) {
            LonLat.check(source, csv.line(), east, north);
          }
          node = new Node(id, east, north, null);
        }
        node.setFloor(StringUtils.defaultIfEmpty(header.cell(CsvColumn.FLOOR), null));
        graph.add(source, csv.line(), node);
      }
      return geographic;
    } catch (IOException e) {
      throw MapFormatException.unreadable(source.file(), e);
    }
  }
}
