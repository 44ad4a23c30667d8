package dev.wayfield.streams;

import static dev.wayfield.client.internal.AdminCalls.await;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_COMPACT;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.planner.journal.InternalNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.StreamsConfig;

/** Creates the topics that are missing, and checks those that are there. */
final class TopicSetup {
  static final int DEFAULT_PARTITIONS = 4;

  private static final int RECORD_LIMIT_BYTES = 1 << 20;
  private static final int LOOKUPS = 50;
  private static final int LOOKUP_PAUSE_MS = 200;

  /**
   * What is asked of one topic.
   *
   * @param strict whether the service reads it, and so relies on its partitions and its order
   */
  private record Need(String name, int partitions, boolean strict, Map<String, String> config) {}

  private final Admin admin;
  private final Cluster cluster;

  private TopicSetup(Admin admin, Cluster cluster) {
    this.admin = admin;
    this.cluster = cluster;
  }

  /**
   * Returns the deployment's number of partitions.
   *
   * @throws ConfigException if a topic that is there cannot be used; nothing is created then
   */
  static int ensure(Cluster cluster, ServiceOptions options) {
    Admin admin = Admin.create(cluster.adminSettings());
    try {
      return new TopicSetup(admin, cluster).ensure(options);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private int ensure(ServiceOptions options) {
    int partitions = options.partitions() > 0 ? options.partitions() : presentPartitions();
    List<Need> needs = needs(cluster.topics(), partitions, options.journalRetention());
    List<Need> missing = needs.stream().filter(need -> !checkIfPresent(need)).toList();
    create(missing);
    // Another instance may have made them first, and brokers take a moment to hear of new topics.
    for (Need need : missing) {
      for (int lookup = 0; !checkIfPresent(need); lookup++) {
        if (lookup == LOOKUPS) {
          throw new KafkaException("topic " + need.name() + " was created, but has not appeared");
        }
        Utils.sleep(LOOKUP_PAUSE_MS);
      }
    }
    return partitions;
  }

  private static List<Need> needs(Topics topics, int partitions, Duration journalRetention) {
    Map<String, String> forEver = Map.of(RETENTION_MS_CONFIG, "-1");
    Map<String, String> asJournal =
        Map.of(RETENTION_MS_CONFIG, String.valueOf(journalRetention.toMillis()));
    return List.of(
        new Need(topics.prefixed(Channels.JOURNAL), partitions, true, asJournal),
        new Need(topics.prefixed(Channels.RELAY), partitions, true, asJournal),
        new Need(topics.prefixed(InternalNames.CHECKPOINTS), partitions, true, asJournal),
        new Need(topics.mapChanges(), 1, true, forEver),
        new Need(topics.agentPositions(), partitions, true, Map.of()),
        new Need(topics.routeRequests(), partitions, true, Map.of()),
        new Need(topics.nextSteps(), partitions, false, Map.of()),
        new Need(topics.fullPaths(), partitions, false, Map.of()),
        new Need(topics.mapStatus(), 1, false, forEver),
        new Need(topics.deadLetters(), 1, false, Map.of()));
  }

  private int presentPartitions() {
    Topics topics = cluster.topics();
    return partitionsOf(topics.prefixed(Channels.JOURNAL))
        .or(() -> partitionsOf(topics.agentPositions()))
        .or(() -> partitionsOf(topics.routeRequests()))
        .orElse(DEFAULT_PARTITIONS);
  }

  private Optional<Integer> partitionsOf(String topic) {
    try {
      var described = await(admin.describeTopics(List.of(topic)).allTopicNames());
      return Optional.ofNullable(described.get(topic)).map(found -> found.partitions().size());
    } catch (UnknownTopicOrPartitionException missing) {
      return Optional.empty();
    }
  }

  private boolean checkIfPresent(Need need) {
    Optional<Integer> partitions = partitionsOf(need.name());
    if (partitions.isEmpty()) {
      return false;
    }
    if (need.strict() && partitions.get() != need.partitions()) {
      throw new ConfigException(
          "topic %s has %d partitions, but this deployment needs %d; the number is fixed at set-up, so match it or use another prefix"
              .formatted(need.name(), partitions.get(), need.partitions()));
    }
    try {
      var topic = new ConfigResource(ConfigResource.Type.TOPIC, need.name());
      await(admin.describeConfigs(List.of(topic)).all())
          .values()
          .forEach(config -> checkConfig(need, config));
      return true;
    } catch (UnknownTopicOrPartitionException notOnThatBrokerYet) {
      return false;
    } catch (TopicAuthorizationException mayUseButNotInspect) {
      return true;
    }
  }

  private static void checkConfig(Need need, Config config) {
    ConfigEntry policy = config.get(CLEANUP_POLICY_CONFIG);
    if (need.strict() && policy != null && policy.value().contains(CLEANUP_POLICY_COMPACT)) {
      throw new ConfigException(
          "topic %s is compacted, which would lose records; set its cleanup.policy to delete"
              .formatted(need.name()));
    }
    ConfigEntry limit = config.get(MAX_MESSAGE_BYTES_CONFIG);
    if (limit != null && Long.parseLong(limit.value()) < RECORD_LIMIT_BYTES) {
      throw new ConfigException(
          "topic %s takes records of only %s bytes; set its max.message.bytes to %d or more"
              .formatted(need.name(), limit.value(), RECORD_LIMIT_BYTES));
    }
  }

  private void create(List<Need> missing) {
    var results = admin.createTopics(missing.stream().map(this::newTopic).toList()).values();
    results.forEach(
        (topic, result) -> {
          try {
            await(result);
          } catch (TopicExistsException madeByAnotherInstance) {
            // It is checked next.
          } catch (KafkaException e) {
            throw new KafkaException("topic " + topic + " cannot be created: " + e.getMessage(), e);
          }
        });
  }

  private NewTopic newTopic(Need need) {
    Optional<Short> replicas =
        Optional.ofNullable(cluster.settings().get(StreamsConfig.REPLICATION_FACTOR_CONFIG))
            .map(factor -> Short.valueOf(factor.toString()));
    Map<String, String> config = new HashMap<>(need.config());
    config.put(CLEANUP_POLICY_CONFIG, CLEANUP_POLICY_DELETE);
    return new NewTopic(need.name(), Optional.of(need.partitions()), replicas).configs(config);
  }
}
