package dev.wayfield.cli.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
  @Test
  void setsTextLeftAndNumbersRightAndDisarmsControlCharacters() {
    var out = new StringWriter();
    TextTable.print(
        List.of("map", "cells", "kind"),
        List.of(List.of("7", "1,200,000", "grid"), List.of("a\033[2J", "-", "graph")),
        new PrintWriter(out));
    assertThat(out.toString())
        .isEqualToNormalizingNewlines(
            """
        map        cells  kind
        7      1,200,000  grid
        a?[2J          -  graph
        """);
  }
}
