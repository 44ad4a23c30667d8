package dev.wayfield.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Words;
import dev.wayfield.formats.Scenario;
import java.io.PrintWriter;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** How the answers to a scenario's rows compare with its published lengths. */
final class ScenarioTally {
  private enum Verdict {
    OPTIMAL,
    /** An end is in a wall, or off the map. */
    BLOCKED,
    LONGER,
    SHORTER,
    UNREACHABLE,
    FAILED;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final boolean lengthsAreUpperBounds;
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
  private final Map<Verdict, String> firstFailures = new EnumMap<>(Verdict.class);
  private final DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
  private int queries;
  private int solved;
  private int fromTables;

  ScenarioTally(boolean lengthsAreUpperBounds) {
    this.lengthsAreUpperBounds = lengthsAreUpperBounds;
  }

  void add(Scenario row, FullPath answer) {
    if (answer.getStatus() == Status.INVALID) {
      throw Failure.badInput(String.valueOf(answer.getMessage()));
    }
    Verdict verdict = verdict(row, answer);
    Double cost = answer.getCost();
    queries++;
    counts.merge(verdict, 1, Integer::sum);
    if (answer.getSource() == Source.TABLE) {
      fromTables++;
    }
    if (cost != null) {
      solved++;
      if (row.length() > 0) {
        // A difference within the file's rounding counts as a ratio of exactly 1.
        ratios.accept(verdict == Verdict.OPTIMAL ? 1 : cost / row.length());
      }
    }
    if (!passes(verdict) && !firstFailures.containsKey(verdict)) {
      String got =
          cost == null
              ? answer.getStatus() + " (" + answer.getMessage() + ")"
              : "cost " + Words.number(cost) + ", published " + Words.number(row.length());
      firstFailures.put(
          verdict,
          "line %d, %s to %s: %s"
              .formatted(row.line(), Words.place(row.from()), Words.place(row.to()), got));
    }
  }

  boolean passed() {
    return firstFailures.isEmpty();
  }

  void print(PrintWriter out, double seconds) {
    var line = new StringBuilder(Words.count(queries, "query")).append(':');
    String separator = " ";
    for (Verdict verdict : Verdict.values()) {
      if (verdict == Verdict.OPTIMAL || count(verdict) > 0) {
        line.append(
            String.format(Locale.ROOT, "%s%,d %s", separator, count(verdict), verdict.label()));
        separator = ", ";
      }
    }
    out.println(line);
    if (ratios.getCount() > 0) {
      out.printf(
          Locale.ROOT,
          "cost over published length: mean %.4f, worst %.4f%n",
          ratios.getAverage(),
          ratios.getMax());
    }
    out.printf(Locale.ROOT, "%.2f s, %,d answered from tables%n", seconds, fromTables);
    firstFailures.forEach((verdict, row) -> out.println("first " + verdict.label() + ": " + row));
  }

  ObjectNode toJson(double seconds) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("queries", queries).put("solved", solved);
    for (Verdict verdict : Verdict.values()) {
      json.put(verdict.label(), count(verdict));
    }
    boolean measured = ratios.getCount() > 0;
    return json.put("meanRatio", measured ? ratios.getAverage() : null)
        .put("worstRatio", measured ? ratios.getMax() : null)
        .put("fromTables", fromTables)
        .put("seconds", Math.round(seconds * 1000) / 1000.0)
        .put("passed", passed());
  }

  private int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  private boolean passes(Verdict verdict) {
    return verdict == Verdict.OPTIMAL || (verdict == Verdict.SHORTER && lengthsAreUpperBounds);
  }

  private static Verdict verdict(Scenario row, FullPath answer) {
    Double cost = answer.getCost();
    if (cost == null) {
      return switch (answer.getStatus()) {
        case BLOCKED_START, BLOCKED_GOAL, OFF_MAP -> Verdict.BLOCKED;
        case UNREACHABLE -> Verdict.UNREACHABLE;
        default -> Verdict.FAILED;
      };
    }
    if (row.matches(cost)) {
      return Verdict.OPTIMAL;
    }
    return cost > row.length() ? Verdict.LONGER : Verdict.SHORTER;
  }
}
