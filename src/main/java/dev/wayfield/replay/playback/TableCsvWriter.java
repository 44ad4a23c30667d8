package dev.wayfield.replay.playback;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.NodeCosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a distance table as CSV: a row for each open place, with no cost if it cannot reach the
 * goal.
 */
public final class TableCsvWriter {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  private TableCsvWriter() {}

  public static void write(NodeCosts table, Path file) throws IOException {
    Network network = table.network();
    try (var csv = new CSVPrinter(Files.newBufferedWriter(file), FORMAT)) {
      int columns = network.layout().floors().isEmpty() ? 4 : 5;
      csv.printRecord(Stream.of("x", "y", "node", "cost", "floor").limit(columns));
      for (int node = 0; node < network.nodeCount(); node++) {
        if (network.isOpen(node)) {
          Place place = network.layout().place(node);
          double cost = table.from(node);
          csv.printRecord(
              Stream.of(
                      plain(place.getX()),
                      plain(place.getY()),
                      Descriptions.csvText(place.getNode()),
                      plain(cost),
                      Descriptions.csvText(place.getFloor()))
                  .limit(columns));
        }
      }
    }
  }

  private static String plain(@Nullable Double value) {
    return value == null || !Double.isFinite(value) ? "" : Descriptions.plain(value);
  }
}
