package dev.wayfield.tools.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.bench.Forks;
import dev.wayfield.cli.Main;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs {@code wayfield bench} for docs/internals/performance.md, each time in a new JVM with our
 * flags.
 */
public final class KafkaRuns {
  private static final int RUNS = Integer.getInteger("runs", 2);

  private record Row(String label, String pointer, String format) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("positions a second", "/throughput", "%,.0f"),
          new Row("the same, bare", "/baseline/throughput", "%,.0f"),
          new Row("ratio", "/throughputRatio", "%.2f"),
          new Row("processor time for each, µs", "/perPosition/cpuMicros", "%.1f"),
          new Row("the same, bare", "/baseline/perPosition/cpuMicros", "%.1f"),
          new Row("p50 at 2,000 a second, ms", "/latencyMs/p50", "%.1f"),
          new Row("the same, bare", "/baseline/latencyMs/p50", "%.1f"),
          new Row("p99, ms", "/latencyMs/p99", "%.1f"),
          new Row("the same, bare", "/baseline/latencyMs/p99", "%.1f"),
          new Row("ratio", "/p99Ratio", "%.2f"));

  private static final List<String> LAYOUTS =
      List.of(
          "--threads 2",
          "--instances 2 --threads 2",
          "--instances 2 --threads 2 --goals 1000",
          "--instances 2 --threads 2 --goals 1");

  private KafkaRuns() {}

  public static void main(String[] args) throws IOException {
    printRatios();
    printSharing();
  }

  private static void printRatios() throws IOException {
    List<JsonNode> exactlyOnce = new ArrayList<>();
    List<JsonNode> atLeastOnce = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      exactlyOnce.add(bench("--baseline"));
      atLeastOnce.add(bench("--baseline --at-least-once"));
    }
    System.out.printf("%n| | exactly once | at least once |%n|---|--:|--:|%n");
    for (Row row : ROWS) {
      System.out.printf(
          "| %s | %s | %s |%n",
          row.label, ofEachRun(exactlyOnce, row), ofEachRun(atLeastOnce, row));
    }
  }

  private static void printSharing() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String layout : LAYOUTS) {
      JsonNode run = bench("--partitions 8 --seconds 2 --warm-up 0 --no-flat-out " + layout);
      lines.add(
          String.format(
              Locale.ROOT,
              "| `%s` | %s | %s |",
              layout,
              shares(run, "intake"),
              shares(run, "planner")));
    }
    System.out.printf("%n| flags | intakes, %% | planners, %% |%n|---|---|---|%n");
    lines.forEach(System.out::println);
  }

  private static String ofEachRun(List<JsonNode> runs, Row row) {
    return runs.stream()
        .map(run -> String.format(Locale.ROOT, row.format, run.at(row.pointer).asDouble()))
        .collect(joining(" / "));
  }

  private static String shares(JsonNode run, String stage) {
    List<JsonNode> counts = run.get("threads").findValues(stage);
    double all = counts.stream().mapToDouble(JsonNode::asDouble).sum();
    return counts.stream()
        .map(count -> String.valueOf(Math.round(100 * count.asDouble() / all)))
        .collect(joining(", "));
  }

  private static JsonNode bench(String flags) throws IOException {
    List<String> lines = Forks.outputOf(Main.class, List.of(("bench --json " + flags).split(" ")));
    JsonNode figures = new ObjectMapper().readTree(String.join("\n", lines));
    System.err.println(flags + ": " + figures);
    return figures;
  }
}
