package dev.wayfield.cli.replay;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.playback.QueryComparison;
import dev.wayfield.replay.playback.WhatIf.Difference;
import dev.wayfield.replay.recording.Times;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.function.DoublePredicate;

/**
 * Summarises a replay that left out some map changes, and lists the requests whose answers differ.
 */
final class WhatIfReport {
  private WhatIfReport() {}

  static void print(
      Collection<String> changes, long requests, List<Difference> differences, PrintWriter out) {
    changes.forEach(change -> out.println("Left out: " + change + "."));
    out.printf(
        "Answered otherwise: %d of %s.%n",
        differences.size(), Descriptions.count(requests, "request"));
    printCount(
        out, differences, "would have had a route", saving -> saving == Double.POSITIVE_INFINITY);
    printCount(
        out, differences, "would have had none", saving -> saving == Double.NEGATIVE_INFINITY);
    printCount(out, differences, "cheaper", saving -> Double.isFinite(saving) && saving > 0);
    printCount(out, differences, "dearer", saving -> Double.isFinite(saving) && saving < 0);
    if (!differences.isEmpty()) {
      out.println("Each where it differs most, with the agents moving as they really did:");
    }
    differences.forEach(difference -> out.println("  " + line(difference)));
  }

  static void print(QueryComparison queries, PrintWriter out) {
    if (queries.count() > 0) {
      out.printf(
          "Answered otherwise: %d of %s.%n",
          queries.differences().size(), Descriptions.count(queries.count(), "query"));
      queries.differences().forEach(line -> out.println("  " + line));
    }
  }

  private static void printCount(
      PrintWriter out, List<Difference> differences, String label, DoublePredicate kind) {
    var savings =
        differences.stream()
            .mapToDouble(Difference::saving)
            .filter(kind)
            .map(Math::abs)
            .summaryStatistics();
    if (savings.getCount() > 0) {
      String amount =
          Double.isFinite(savings.getSum())
              ? ", by %s in all and %s at most"
                  .formatted(
                      Descriptions.number(savings.getSum()), Descriptions.number(savings.getMax()))
              : "";
      out.println("  " + savings.getCount() + " " + label + amount);
    }
  }

  private static String line(Difference difference) {
    double saving = difference.saving();
    String amount =
        Double.isFinite(saving) && saving != 0
            ? " (" + (saving > 0 ? "-" : "+") + Descriptions.number(Math.abs(saving)) + ")"
            : "";
    return "%s%s at %s from %s: %s, would be %s%s"
        .formatted(
            Descriptions.text(difference.agent()),
            difference.request() == null ? "" : " " + Descriptions.name(difference.request()),
            Times.format(difference.time()),
            difference.from(),
            difference.asItWas(),
            difference.without(),
            amount);
  }
}
