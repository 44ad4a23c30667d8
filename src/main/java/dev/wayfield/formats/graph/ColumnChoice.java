package dev.wayfield.formats.graph;

import static dev.wayfield.formats.source.MapSource.quote;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CsvColumn;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a header: those that {@code --columns} names, and else by their headings.
 */
final class ColumnChoice {
  private final Map<CsvColumn, String> chosen = new EnumMap<>(CsvColumn.class);

  ColumnChoice(MapSource source) {
    for (String pair : StringUtils.split(requireNonNullElse(source.options().columns(), ""), ',')) {
      String name = StringUtils.substringBefore(pair, '=');
      String heading = StringUtils.substringAfter(pair, '=').strip();
      CsvColumn column =
          Arrays.stream(CsvColumn.values())
              .filter(
                  each -> CsvColumn.normalise(each.optionName()).equals(CsvColumn.normalise(name)))
              .findFirst()
              .orElse(null);
      if (column == null || heading.isEmpty() || chosen.put(column, heading) != null) {
        throw source.error(
            "--columns has " + quote(pair),
            "write COLUMN=HEADING, once each, for any of "
                + Arrays.stream(CsvColumn.values()).map(CsvColumn::optionName).toList());
      }
    }
  }

  boolean isEmpty() {
    return chosen.isEmpty();
  }

  /** The heading that the user gave this column, if any. */
  @Nullable String heading(CsvColumn column) {
    return chosen.get(column);
  }

  /** Where a column stands in a header, or {@link CsvColumn#ABSENT}. */
  int indexIn(CsvColumn column, List<String> header) {
    String heading = chosen.get(column);
    if (heading == null) {
      // A heading that the user gave another meaning loses its usual one.
      return column.indexIn(header.stream().map(each -> isChosen(each) ? "" : each).toList());
    }
    return IntStream.range(0, header.size())
        .filter(i -> header.get(i).equalsIgnoreCase(heading))
        .findFirst()
        .orElse(CsvColumn.ABSENT);
  }

  boolean isEdgeHeader(List<String> row) {
    return isEmpty()
        ? CsvColumn.isEdgeHeader(row)
        : has(CsvColumn.FROM, row) && has(CsvColumn.TO, row);
  }

  boolean has(CsvColumn column, List<String> row) {
    return indexIn(column, row) != CsvColumn.ABSENT;
  }

  boolean isChosen(String heading) {
    return chosen.values().stream().anyMatch(heading::equalsIgnoreCase);
  }
}
