package dev.wayfield.cli.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.cli.support.TextTable;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.tools.bench.LoadMetrics;
import dev.wayfield.tools.bench.LoadTestResult;
import dev.wayfield.tools.bench.Workload;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The figures of a load test, for people and for scripts. */
record BenchReport(Workload workload, LoadTestResult outcome) {
  ObjectNode toJson() {
    var mapper = new ObjectMapper();
    ObjectNode json =
        mapper
            .createObjectNode()
            .put("agents", workload.agents())
            .put("goals", workload.goals())
            .put("rate", workload.rate())
            .put("seconds", workload.duration().toMillis() / 1000.0);
    json.setAll(mapper.<ObjectNode>valueToTree(outcome.service()));
    if (outcome.baseline() != null) {
      json.set(
          "baseline",
          mapper.<ObjectNode>valueToTree(outcome.baseline()).without("shareFromTables"));
      json.put("throughputRatio", outcome.throughputRatio()).put("p99Ratio", outcome.p99Ratio());
    }
    return json;
  }

  void print(PrintWriter out) {
    LoadMetrics service = outcome.service();
    out.printf(
        Locale.ROOT,
        "%s sent %s. All were answered, %.0f%% from distance tables.%n%n",
        Descriptions.count(workload.agents(), "agent"),
        Descriptions.count(service.sent(), "position"),
        100 * service.shareFromTables());
    printTable(
        "latency at " + Descriptions.grouped(workload.rate()) + " a second, ms",
        List.of(
            row("median", 1, stats -> stats.latencyMs().p50()),
            row("90th percentile", 1, stats -> stats.latencyMs().p90()),
            row("99th percentile", 1, stats -> stats.latencyMs().p99()),
            row("99.9th percentile", 1, stats -> stats.latencyMs().p999()),
            row("longest", 1, stats -> stats.latencyMs().max())),
        out);
    if (service.throughput() != null) {
      out.println();
      printTable("flat out", flatOutRows(), out);
    }
    if (service.threads().size() > 1) {
      out.println();
      TextTable.print(
          List.of("records read", "intakes", "planners"),
          service.threads().stream().map(BenchReport::row).toList(),
          out);
    }
  }

  private List<List<String>> flatOutRows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("positions answered a second", 0, stats -> requireNonNull(stats.throughput())));
    if (outcome.service().perPosition() != null) {
      rows.add(row("processor time for each, µs", 1, stats -> cost(stats).cpuMicros()));
      rows.add(row("records written for each", 1, stats -> cost(stats).records()));
      rows.add(row("bytes written for each", 0, stats -> cost(stats).bytes()));
    }
    return rows;
  }

  private void printTable(String title, List<List<String>> rows, PrintWriter out) {
    TextTable.print(
        outcome.baseline() == null
            ? List.of(title, "service")
            : List.of(title, "service", "bare", "ratio"),
        rows,
        out);
  }

  private List<String> row(String label, int decimals, ToDoubleFunction<LoadMetrics> figure) {
    double ours = figure.applyAsDouble(outcome.service());
    if (outcome.baseline() == null) {
      return List.of(label, number(ours, decimals));
    }
    double bare = figure.applyAsDouble(outcome.baseline());
    return List.of(label, number(ours, decimals), number(bare, decimals), number(ours / bare, 2));
  }

  private static List<String> row(LoadMetrics.ThreadShare share) {
    return List.of(
        "instance " + share.instance() + ", thread " + share.thread(),
        Descriptions.grouped(share.intake()),
        Descriptions.grouped(share.planner()));
  }

  private static LoadMetrics.Cost cost(LoadMetrics stats) {
    return requireNonNull(stats.perPosition());
  }

  private static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
