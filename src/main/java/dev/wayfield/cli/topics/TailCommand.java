package dev.wayfield.cli.topics;

import static dev.wayfield.cli.support.CommandException.requireAtLeast;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.EventWriter;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader.Received;
import dev.wayfield.kafka.io.TopicReader.Start;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tail",
    header = "Print a cluster's answers as JSON Lines.",
    description = {
      "Shows next steps, full paths, answers to queries, map statuses and dead letters as they are committed, until Ctrl-C. It joins no consumer group.",
      ""
    })
public final class TailCommand extends AbstractCommand {
  private static final Duration POLL = Duration.ofMillis(100);

  @Option(
      names = "--from-beginning",
      description = "Start with the oldest answers that Kafka still has.")
  private boolean fromBeginning;

  @Option(
      names = "--agent",
      paramLabel = "A",
      description = "Only this agent's answers and dead letters.")
  private @Nullable String agent;

  @Option(names = "--count", paramLabel = "N", description = "Stop after N lines.")
  private long count = Long.MAX_VALUE;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "Stop once there has been nothing to print for this long.")
  private double idleSeconds = Double.POSITIVE_INFINITY;

  @Option(
      names = "--action-results",
      description =
          "Also how the actions of VDA 5050 vehicles ended. It needs a bridge to have run.")
  private boolean actionResults;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() {
    requireAtLeast("--count", (double) count, 0);
    requireAtLeast("--idle", idleSeconds, 0);
    Cluster cluster = clusterOptions.connect();
    Start start = fromBeginning ? Start.BEGINNING : Start.END;
    var topics = new HashMap<>(EventTopic.outputs(cluster.topics().prefix()));
    if (actionResults) {
      topics.put(cluster.topics().actionResults(), ActionResult.class);
    }
    try (var reader = EventClients.reader(cluster, topics, start)) {
      var lines = new EventWriter(console().bytesOut());
      long left = count;
      long printedNanos = System.nanoTime();
      // The command is not idle while older answers remain to be read.
      while (left > 0 && (secondsSince(printedNanos) < idleSeconds || !reader.atEnd())) {
        List<Received> batch =
            byTime(reader.poll(POLL, record -> agent == null || agent.equals(record.key())))
                .stream()
                .filter(
                    received ->
                        agent == null
                            || !(received.event() instanceof MapStatus
                                || received.event() instanceof QueryAnswer))
                .limit(left)
                .toList();
        if (!batch.isEmpty()) {
          batch.forEach(received -> lines.write(received.event()));
          lines.flush();
          left -= batch.size();
          printedNanos = System.nanoTime();
        }
      }
    }
    return ExitStatus.DONE;
  }

  /** Merges the partitions of one batch by time, and keeps the order within each. */
  private static List<Received> byTime(List<Received> batch) {
    record Timed(long time, Received received) {}
    Map<TopicPartition, Long> latest = new HashMap<>();
    List<Timed> timed = new ArrayList<>();
    for (Received received : batch) {
      var record = received.record();
      var partition = new TopicPartition(record.topic(), record.partition());
      timed.add(new Timed(latest.merge(partition, record.timestamp(), Math::max), received));
    }
    timed.sort(Comparator.comparingLong(Timed::time));
    return timed.stream().map(Timed::received).toList();
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
