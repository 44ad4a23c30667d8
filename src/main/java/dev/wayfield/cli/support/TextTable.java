package dev.wayfield.cli.support;

import static java.util.stream.Collectors.joining;

import dev.wayfield.events.internal.Descriptions;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints rows in aligned columns. Control characters in cells are escaped. */
public final class TextTable {
  private TextTable() {}

  /** A column of numbers is set flush right, unless it is the first. */
  public static void print(List<String> headings, List<List<String>> rows, PrintWriter out) {
    List<List<String>> lines =
        Stream.concat(Stream.of(headings), rows.stream())
            .map(row -> row.stream().map(Descriptions::text).toList())
            .toList();
    String format =
        IntStream.range(0, headings.size())
            .mapToObj(column -> columnFormat(lines, column))
            .collect(joining("  "));
    lines.forEach(line -> out.println(format.formatted(line.toArray()).stripTrailing()));
  }

  private static String columnFormat(List<List<String>> lines, int column) {
    List<String> cells = lines.stream().map(line -> line.get(column)).toList();
    int width = cells.stream().mapToInt(String::length).reduce(1, Math::max);
    boolean numbers =
        column > 0 && cells.stream().skip(1).allMatch(cell -> cell.matches("[-\\d].*"));
    return (numbers ? "%" : "%-") + width + "s";
  }
}
