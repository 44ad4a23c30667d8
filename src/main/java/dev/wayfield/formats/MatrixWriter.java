package dev.wayfield.formats;

import dev.wayfield.events.internal.Descriptions;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Writes a cost matrix with the names of its places.
 *
 * @param goals the named goals, whose columns follow those of the targets
 */
public record MatrixWriter(
    List<NamedPlace> sources,
    List<NamedPlace> targets,
    List<String> goals,
    List<List<Double>> costs) {
  public static final CSVFormat CSV = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

  /** A header, and then a row for each source. An entry with no cost is empty. */
  public void writeCsv(Writer out) throws IOException {
    var csv = new CSVPrinter(out, CSV);
    csv.printRecord(
        Stream.of(Stream.of("from"), targets.stream().map(NamedPlace::name), goals.stream())
            .flatMap(names -> names.map(Descriptions::csvText)));
    for (int row = 0; row < sources.size(); row++) {
      Stream<String> entries =
          costs.get(row).stream().map(cost -> cost == null ? "" : Descriptions.precise(cost));
      String name = Descriptions.csvText(sources.get(row).name());
      csv.printRecord(Stream.concat(Stream.of(name), entries));
    }
    csv.flush();
  }

  /**
   * A collection on one line, with a feature for each entry that has a cost. Its geometry is the
   * straight line between the two places, or null for a named goal or a place with no coordinates.
   */
  public void writeGeoJson(Writer out) throws IOException {
    var collection = new FeatureCollection();
    for (int row = 0; row < sources.size(); row++) {
      for (int column = 0; column < costs.get(row).size(); column++) {
        if (costs.get(row).get(column) != null) {
          describe(row, column, collection.add());
        }
      }
    }
    collection.write(out);
  }

  private void describe(int row, int column, FeatureCollection.Feature feature) {
    NamedPlace from = sources.get(row);
    NamedPlace to = column < targets.size() ? targets.get(column) : null;
    feature
        .properties()
        .put("from", from.name())
        .put("to", to == null ? goals.get(column - targets.size()) : to.name())
        .put("cost", costs.get(row).get(column));
    if (to != null && from.place().getX() != null && to.place().getX() != null) {
      feature.setLine(List.of(from.place(), to.place()));
    }
  }
}
