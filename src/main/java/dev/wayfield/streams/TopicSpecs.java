package dev.wayfield.streams;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_COMPACT;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.streams.StreamsConfig.REPLICATION_FACTOR_CONFIG;
import static org.apache.kafka.streams.StreamsConfig.TOPIC_PREFIX;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.admin.TopicSpec.Use;
import dev.wayfield.streams.topology.LoggedStore;
import dev.wayfield.streams.topology.ServiceTopology;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;
import org.jspecify.annotations.Nullable;

/** The topics of a deployment, with the configuration that its settings ask for. */
final class TopicSpecs {
  /** Kafka's default, set on each topic because a cluster may have a lower one. */
  private static final String MAX_BATCH_BYTES = "1048588";

  private static final Map<String, String> FOR_EVER =
      Map.of(RETENTION_MS_CONFIG, "-1", RETENTION_BYTES_CONFIG, "-1");

  private final Cluster cluster;
  private final ServiceOptions options;
  private final int partitions;
  private final Map<String, TopicSpec> byName = new LinkedHashMap<>();

  private TopicSpecs(Cluster cluster, ServiceOptions options, int partitions) {
    this.cluster = cluster;
    this.options = options;
    this.partitions = partitions;
  }

  static List<TopicSpec> of(Cluster cluster, ServiceOptions options, int partitions) {
    var specs = new TopicSpecs(cluster, options, partitions);
    specs.addPlainTopics();
    specs.addChangelogs();
    return List.copyOf(specs.byName.values());
  }

  private void addPlainTopics() {
    Topics topics = cluster.topics();
    Map<String, String> traffic = options.retention().map(TopicSpecs::keptFor).orElse(Map.of());
    Map<String, String> journal = keptFor(options.journalRetention());
    Map<String, String> mapHistory =
        options.mapHistoryRetention().map(TopicSpecs::keptFromArrival).orElse(FOR_EVER);
    add(InternalNames.journal(cluster), Use.LOG, partitions, journal, null);
    add(InternalNames.relay(cluster), Use.LOG, partitions, journal, null);
    add(InternalNames.checkpoints(cluster), Use.ARCHIVE, partitions, journal, null);
    add(topics.mapChanges(), Use.LOG, 1, mapHistory, MapChange.class);
    add(topics.agentPositions(), Use.INPUT, partitions, traffic, AgentPosition.class);
    add(topics.routeRequests(), Use.INPUT, partitions, traffic, RouteRequest.class);
    add(topics.queries(), Use.INPUT, partitions, traffic, Query.class);
    add(topics.nextSteps(), Use.OUTPUT, partitions, traffic, NextStep.class);
    add(topics.fullPaths(), Use.OUTPUT, partitions, traffic, FullPath.class);
    add(topics.queryAnswers(), Use.OUTPUT, partitions, traffic, QueryAnswer.class);
    add(topics.mapStatus(), Use.OUTPUT, 1, mapHistory, MapStatus.class);
    add(InternalNames.mapSnapshots(cluster), Use.CHANGELOG, 1, compacted(), null);
    add(topics.deadLetters(), Use.OUTPUT, 1, traffic, DeadLetter.class);
    add(InternalNames.resentLetters(cluster), Use.NONE, 1, traffic, null);
  }

  /** Each store has a changelog, with a partition for each task. */
  private void addChangelogs() {
    Map<String, String> config = compacted();
    config.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, "CreateTime");
    Topology topology = ServiceTopology.of(InstanceContexts.of(cluster, options, partitions));
    for (TopologyDescription.Subtopology part : topology.describe().subtopologies()) {
      int tasks = 1;
      Set<String> stores = new TreeSet<>();
      for (TopologyDescription.Node node : part.nodes()) {
        if (node instanceof TopologyDescription.Processor processor) {
          stores.addAll(processor.stores());
        } else if (node instanceof TopologyDescription.Source source) {
          for (String input : source.topicSet()) {
            tasks = Math.max(tasks, requireNonNull(byName.get(input)).partitions());
          }
        }
      }
      for (String store : stores) {
        add(InternalNames.changelog(cluster, store), Use.CHANGELOG, tasks, config, null);
      }
    }
  }

  private void add(
      String name,
      Use use,
      int count,
      Map<String, String> own,
      @Nullable Class<? extends EventRecord> type) {
    SortedMap<String, String> config = new TreeMap<>();
    config.put(MAX_MESSAGE_BYTES_CONFIG, MAX_BATCH_BYTES);
    // As in Kafka Streams, a setting such as topic.min.insync.replicas applies to each new topic.
    cluster
        .settings()
        .forEach(
            (setting, value) -> {
              if (setting.startsWith(TOPIC_PREFIX)) {
                config.put(setting.substring(TOPIC_PREFIX.length()), value.toString());
              }
            });
    config.put(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_DELETE);
    config.putAll(own);
    byName.put(name, new TopicSpec(name, use, count, replicas(), config, type));
  }

  private Optional<Short> replicas() {
    Object given =
        options.replicationFactor() > 0
            ? options.replicationFactor()
            : cluster.settings().getOrDefault(REPLICATION_FACTOR_CONFIG, -1);
    var copies =
        (Short)
            ConfigDef.parseType(REPLICATION_FACTOR_CONFIG, given.toString(), ConfigDef.Type.SHORT);
    return copies == -1 ? Optional.empty() : Optional.of(copies);
  }

  private static Map<String, String> compacted() {
    Map<String, String> config = new HashMap<>(LoggedStore.CHANGELOG);
    config.put(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_COMPACT);
    return config;
  }

  /**
   * By the broker's clock, so that a change from a client with a wrong clock is not deleted early.
   */
  private static Map<String, String> keptFromArrival(Duration retention) {
    Map<String, String> config = new HashMap<>(keptFor(retention));
    config.put(RETENTION_BYTES_CONFIG, "-1");
    config.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
    return config;
  }

  private static Map<String, String> keptFor(Duration retention) {
    return Map.of(RETENTION_MS_CONFIG, String.valueOf(retention.toMillis()));
  }
}
