package dev.wayfield.formats;

import dev.wayfield.events.Node;
import java.io.IOException;
import java.util.List;

/** Reads the node list that goes with a CSV edge list. */
final class NodeCsvReader {
  private NodeCsvReader() {}

  /** Adds the nodes to a graph, and returns whether their coordinates are geographic. */
  static boolean read(Source source, GraphBuilder graph) {
    try (Csv csv = new Csv(source, Delimiter.of(Head.of(source)))) {
      List<Column> wanted =
          List.of(Column.ID, Column.X, Column.Y, Column.LONGITUDE, Column.LATITUDE);
      Header header = Header.find(csv, Column.ID::isIn, wanted, "id,x,y");
      Boolean chosen = source.options().geographic();
      boolean degrees =
          header.has(Column.LONGITUDE) && !(header.has(Column.X) && Boolean.FALSE.equals(chosen));
      boolean geographic = chosen != null ? chosen : degrees;
      int x = header.index(degrees ? Column.LONGITUDE : Column.X);
      int y = header.index(degrees ? Column.LATITUDE : Column.Y);
      CsvNumbers numbers = new CsvNumbers(csv, column -> column == x || column == y);
      while (header.nextRow()) {
        String id = header.required(Column.ID);
        Node node = new Node(id, null, null);
        if (!csv.cell(x).isEmpty() || !csv.cell(y).isEmpty()) {
          double east = numbers.read(x, degrees ? "the longitude" : "x");
          double north = numbers.read(y, degrees ? "the latitude" : "y");
          if (geographic) {
            LonLat.check(source, csv.line(), east, north);
          }
          node = new Node(id, east, north);
        }
        graph.add(source, csv.line(), node);
      }
      return geographic;
    } catch (IOException e) {
      throw MapFormatException.unreadable(source.file(), e);
    }
  }
}
