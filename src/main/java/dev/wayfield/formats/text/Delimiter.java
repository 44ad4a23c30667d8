package dev.wayfield.formats.text;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * The character between the cells of a table. Rare ones are tried first, because a comma may be a
 * decimal mark.
 */
public enum Delimiter {
  TAB('\t'),
  SEMICOLON(';'),
  BAR('|'),
  COMMA(','),
  SPACE(' ');

  final char symbol;

  Delimiter(char symbol) {
    this.symbol = symbol;
  }

  /**
   * Detects the delimiter: the one that yields a known header, or else the first that splits most
   * lines into data.
   */
  public static Delimiter of(TextSample head) {
    for (Delimiter delimiter : values()) {
      if (delimiter.findsHeader(head, CsvColumn::isEdgeHeader)
          || delimiter.findsHeader(head, CsvColumn::isNodeHeader)) {
        return delimiter;
      }
    }
    long most = Arrays.stream(values()).mapToLong(d -> d.dataRows(head).size()).max().orElse(0);
    return Arrays.stream(values())
        .filter(delimiter -> delimiter.dataRows(head).size() * 2L > most)
        .findFirst()
        .orElse(COMMA);
  }

  public boolean findsHeader(TextSample head, Predicate<List<String>> kind) {
    return head.lines().stream().anyMatch(line -> isHeader(split(line), kind));
  }

  /**
   * With spaces, only the first two cells count. Otherwise "Roads from A to B" would be a header.
   */
  public boolean isHeader(List<String> cells, Predicate<List<String>> kind) {
    return kind.test(this == SPACE ? cells.subList(0, Math.min(2, cells.size())) : cells);
  }

  /**
   * Splits a line, ignoring quotes and empty cells. That is enough to detect a format, but not to
   * read it.
   */
  public List<String> split(String line) {
    return Arrays.stream(StringUtils.split(line, symbol))
        .map(cell -> StringUtils.strip(cell, " \t\u00a0\""))
        .toList();
  }

  /**
   * The lines that split into several cells, of which at least one is a number or a cell symbol.
   */
  public List<List<String>> dataRows(TextSample head) {
    return head.lines().stream()
        .map(this::split)
        .filter(cells -> cells.size() > 1 && cells.stream().anyMatch(this::isData))
        .toList();
  }

  private boolean isData(String cell) {
    return !Double.isNaN(NumberParser.parse(cell)) || (this != SPACE && CostCells.isSymbol(cell));
  }
}
