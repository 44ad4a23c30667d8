package dev.wayfield.cli.options;

import static dev.wayfield.cli.support.CommandException.requireAtLeast;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that run the service. */
public final class ServeOptions {
  @Mixin private final TopicOptions topics = new TopicOptions();
  @Mixin private final LimitOptions limits = new LimitOptions();

  @Option(
      names = "--partition-by",
      paramLabel = "goal|map",
      defaultValue = "${env:WAYFIELD_PARTITION_BY:-goal}",
      description =
          "Spread each map's goals over all planners, or give each map to one, which suits many small maps. Fixed at the first start (WAYFIELD_PARTITION_BY; default goal).")
  private PartitionBy partitionBy = PartitionBy.GOAL;

  @Option(
      names = "--threads",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_THREADS}",
      description = "Stream threads (WAYFIELD_THREADS; default: half the cores).")
  private @Nullable Integer threads;

  @Option(
      names = "--standby-replicas",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_STANDBY_REPLICAS}",
      description =
          "Copies of each task's state that other instances keep, to take over with no restore (WAYFIELD_STANDBY_REPLICAS; default 0).")
  private @Nullable Integer standbyReplicas;

  @Option(
      names = "--table-budget",
      paramLabel = "SIZE",
      defaultValue = "${env:WAYFIELD_TABLE_BUDGET}",
      converter = SizeConverter.class,
      description =
          "Memory for the distance tables of all planners together, such as 512m (WAYFIELD_TABLE_BUDGET; default 1g, or a third of the heap if that is less).")
  private @Nullable Long tableBudgetBytes;

  @Option(
      names = "--at-least-once",
      defaultValue = "${env:WAYFIELD_AT_LEAST_ONCE:-false}",
      description =
          "Answer sooner, with no transactions. After a fault, answers may repeat or step back (WAYFIELD_AT_LEAST_ONCE).")
  private boolean atLeastOnce;

  private enum PartitionBy {
    GOAL,
    MAP
  }

  /** Also validates the flags, so call it before {@link #applyTo}. */
  public ServiceOptions options() {
    if (threads != null) {
      requireAtLeast("--threads", threads, 1);
    }
    if (standbyReplicas != null) {
      requireAtLeast("--standby-replicas", standbyReplicas, 0);
    }
    return limits
        .applyTo(topics.options())
        .withPartitionByMap(partitionBy == PartitionBy.MAP)
        .withTableBudgetBytes(
            tableBudgetBytes == null
                ? ServiceOptions.DEFAULTS.tableBudgetBytes()
                : tableBudgetBytes);
  }

  /** The cluster, with the flags that are settings of Kafka Streams. */
  public Cluster applyTo(Cluster cluster, @Nullable Path stateDirectory) {
    Map<String, Object> settings = new HashMap<>();
    if (stateDirectory != null) {
      settings.put(StreamsConfig.STATE_DIR_CONFIG, stateDirectory.toString());
    }
    if (threads != null) {
      settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads);
    }
    if (standbyReplicas != null) {
      settings.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, standbyReplicas);
    }
    if (atLeastOnce) {
      settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.AT_LEAST_ONCE);
    }
    return cluster.withSettings(settings);
  }
}
