package dev.wayfield.formats;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvCursor;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.TextSample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  private final int node;
  private final int name;
  private final CsvNumbers numbers;

  private PlaceCsvReader(CsvCursor csv) {
    this.csv = csv;
    headings = csv.cells().stream().map(CsvColumn::normalise).toList();
    boolean degrees = CsvColumn.LONGITUDE.isIn(headings);
    x = (degrees ? CsvColumn.LONGITUDE : CsvColumn.X).indexIn(headings);
    y = (degrees ? CsvColumn.LATITUDE : CsvColumn.Y).indexIn(headings);
    z = headings.indexOf("z");
    heading = headings.indexOf("heading");
    node = headings.indexOf("node");
    name = headings.contains("name") ? headings.indexOf("name") : CsvColumn.ID.indexIn(headings);
    numbers =
        new CsvNumbers(
            csv, column -> column == x || column == y || column == z || column == heading);
  }

  /**
   * A place with no name is called by its node, or else its coordinates. Other columns are left
   * alone.
   *
   * @throws MapFormatException if the file cannot be read, or has no place
   */
  public static List<NamedPlace> read(Path file) {
    var source = new MapSource(file, new ReadOptions());
    source.checkNotPipe();
    try (var csv = new CsvCursor(source, Delimiter.of(TextSample.of(source)))) {
      if (!csv.next()) {
        throw source.error("the file is empty", EXAMPLE);
      }
      return new PlaceCsvReader(csv).readRows();
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
  }

  private List<NamedPlace> readRows() throws IOException {
    if (node == CsvColumn.ABSENT && (x == CsvColumn.ABSENT || y == CsvColumn.ABSENT)) {
      throw csv.error("the header names neither a node nor both coordinates", EXAMPLE);
    }
    List<NamedPlace> places = new ArrayList<>();
    while (csv.next()) {
      boolean isNode = !csv.cell(node).isEmpty();
      Place place = isNode ? Places.node(csv.cell(node)) : point();
      place.setHeading(optional(heading, "the heading"));
      String unnamed = isNode ? csv.cell(node) : csv.cell(x) + "," + csv.cell(y);
      places.add(new NamedPlace(StringUtils.defaultIfEmpty(csv.cell(name), unnamed), place));
    }
    if (places.isEmpty()) {
      throw csv.source().error("the file has no place", "add a row for each");
    }
    return places;
  }

  private Place point() throws IOException {
    Place place = Places.of(numbers.read(x, "x"), numbers.read(y, "y"), optional(z, "z"), null);
    place.setFloor(StringUtils.defaultIfEmpty(csv.cell(CsvColumn.FLOOR.indexIn(headings)), null));
    return place;
  }

  private @Nullable Double optional(int column, String meaning) throws IOException {
    return csv.cell(column).isEmpty() ? null : numbers.read(column, meaning);
  }
}
