package dev.wayfield.cli.routes;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.ScenarioRow;
import java.io.PrintWriter;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** How the answers to a scenario's rows compare with its published lengths. */
final class ScenarioResults {
  private enum Result {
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
  private final Map<Result, Integer> counts = new EnumMap<>(Result.class);
  private final Map<Result, String> firstFailures = new EnumMap<>(Result.class);
  private final DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
  private int queries;
  private int solved;
  private int fromTables;

  ScenarioResults(boolean lengthsAreUpperBounds) {
    this.lengthsAreUpperBounds = lengthsAreUpperBounds;
  }

  void add(ScenarioRow row, FullPath answer) {
    if (answer.getStatus() == Status.INVALID) {
      throw CommandException.badInput(String.valueOf(answer.getMessage()));
    }
    Result result = resultOf(row, answer);
    Double cost = answer.getCost();
    queries++;
    counts.merge(result, 1, Integer::sum);
    if (answer.getSource() == Source.TABLE) {
      fromTables++;
    }
    if (cost != null) {
      solved++;
      if (row.length() > 0) {
        // A difference within the file's rounding counts as a ratio of exactly 1.
        ratios.accept(result == Result.OPTIMAL ? 1 : cost / row.length());
      }
    }
    if (!passes(result) && !firstFailures.containsKey(result)) {
      String got =
          cost == null
              ? answer.getStatus() + " (" + answer.getMessage() + ")"
              : "cost "
                  + Descriptions.number(cost)
                  + ", published "
                  + Descriptions.number(row.length());
      firstFailures.put(
          result,
          "line %d, %s to %s: %s"
              .formatted(
                  row.line(), Descriptions.place(row.from()), Descriptions.place(row.to()), got));
    }
  }

  boolean passed() {
    return firstFailures.isEmpty();
  }

  void print(PrintWriter out, double seconds) {
    var line = new StringBuilder(Descriptions.count(queries, "query")).append(':');
    String separator = " ";
    for (Result result : Result.values()) {
      if (result == Result.OPTIMAL || count(result) > 0) {
        line.append(
            String.format(Locale.ROOT, "%s%,d %s", separator, count(result), result.label()));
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
    firstFailures.forEach((result, row) -> out.println("first " + result.label() + ": " + row));
  }

  ObjectNode toJson(double seconds) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("queries", queries).put("solved", solved);
    for (Result result : Result.values()) {
      json.put(result.label(), count(result));
    }
    boolean measured = ratios.getCount() > 0;
    return json.put("meanRatio", measured ? ratios.getAverage() : null)
        .put("worstRatio", measured ? ratios.getMax() : null)
        .put("fromTables", fromTables)
        .put("seconds", Math.round(seconds * 1000) / 1000.0)
        .put("passed", passed());
  }

  private int count(Result result) {
    return counts.getOrDefault(result, 0);
  }

  private boolean passes(Result result) {
    return result == Result.OPTIMAL || (result == Result.SHORTER && lengthsAreUpperBounds);
  }

  private static Result resultOf(ScenarioRow row, FullPath answer) {
    Double cost = answer.getCost();
    if (cost == null) {
      return switch (answer.getStatus()) {
        case BLOCKED_START, BLOCKED_GOAL, OFF_MAP -> Result.BLOCKED;
        case UNREACHABLE -> Result.UNREACHABLE;
        default -> Result.FAILED;
      };
    }
    if (row.matches(cost)) {
      return Result.OPTIMAL;
    }
    return cost > row.length() ? Result.LONGER : Result.SHORTER;
  }
}
