package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.kafka.registry.AvroSerde;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** The bridge's own topics and ACLs. A deployment with no bridge has none of them. Internal. */
public final class BridgeTopics {
  private static final String TOPIC_SETTING = "topic.";

  private BridgeTopics() {}

  /** The name of the store's topic, of the group, and of the transactional id. */
  static String name(Cluster cluster) {
    return cluster.topics().prefixed("vda5050-bridge");
  }

  public static List<TopicSpec> specs(Cluster cluster) {
    Topics topics = cluster.topics();
    return List.of(
        spec(cluster, name(cluster), TopicSpec.Use.CHANGELOG, null),
        spec(cluster, topics.vehicleActions(), TopicSpec.Use.INPUT, VehicleActions.class),
        spec(cluster, topics.actionResults(), TopicSpec.Use.OUTPUT, ActionResult.class));
  }

  /** What a bridge needs beyond the rights of a client. */
  public static List<AclGrant> bridgeGrants(Cluster cluster) {
    Topics topics = cluster.topics();
    String own = name(cluster);
    return List.of(
        AclGrant.on(TOPIC, List.of(own, topics.vehicleActions()), READ),
        AclGrant.on(TOPIC, List.of(own, topics.actionResults()), WRITE),
        AclGrant.on(GROUP, List.of(own), READ),
        AclGrant.on(TRANSACTIONAL_ID, List.of(own), WRITE));
  }

  /** What a client needs to send actions to vehicles, and to read their results. */
  public static List<AclGrant> clientGrants(Cluster cluster) {
    Topics topics = cluster.topics();
    return List.of(
        AclGrant.on(TOPIC, List.of(topics.vehicleActions()), WRITE),
        AclGrant.on(TOPIC, List.of(topics.actionResults()), READ));
  }

  /**
   * Makes the topics that are missing, and registers their schemas. Returns a short text that all
   * bridges of this deployment share, and no others.
   */
  static String prepare(Cluster cluster) {
    Topics topics = cluster.topics();
    List<TopicSpec> specs = specs(cluster);
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      var topicAdmin = new TopicAdmin(admin);
      List<String> names =
          Stream.concat(specs.stream().map(TopicSpec::name), Stream.of(topics.nextSteps()))
              .toList();
      TopicAdmin.Found found = topicAdmin.lookUp(names);
      if (!found.hidden().isEmpty()) {
        throw SecurityErrors.denied(SecurityErrors.topics(found.hidden()), null);
      }
      if (!found.present().containsKey(topics.nextSteps())) {
        throw KafkaUnavailableException.noTopic(cluster.bootstrapServers(), topics.nextSteps());
      }
      TopicState store = found.present().get(name(cluster));
      if (store != null && store.partitions() != 1) {
        throw new IllegalArgumentException(
            "the topic " + name(cluster) + " must have one partition");
      }
      topicAdmin.create(
          specs.stream().filter(spec -> !found.present().containsKey(spec.name())).toList());
      for (TopicSpec spec : specs) {
        if (spec.type() != null && cluster.serde(spec.type()) instanceof AvroSerde<?> serde) {
          serde.register(spec.name());
        }
      }
      var hash = new CRC32();
      hash.update(
          (KafkaFutures.await(admin.describeCluster().clusterId()) + "/" + topics.prefix())
              .getBytes(UTF_8));
      return "%08x".formatted(hash.getValue());
    }
  }

  /**
   * The settings {@code topic.*} and {@code replication.factor} count as for the service's topics.
   */
  private static TopicSpec spec(
      Cluster cluster,
      String name,
      TopicSpec.Use use,
      @Nullable Class<? extends EventRecord> type) {
    SortedMap<String, String> config = new TreeMap<>();
    cluster.settings().entrySet().stream()
        .filter(setting -> setting.getKey().startsWith(TOPIC_SETTING))
        .forEach(
            setting ->
                config.put(
                    setting.getKey().substring(TOPIC_SETTING.length()),
                    setting.getValue().toString()));
    config.put(TopicConfig.CLEANUP_POLICY_CONFIG, type == null ? "compact" : "delete");
    if (type == null) {
      // A bridge reads all of this before it drives, and only closed segments are compacted.
      config.put(TopicConfig.SEGMENT_BYTES_CONFIG, String.valueOf(50 << 20));
    }
    Optional<Short> replicas =
        Optional.ofNullable(cluster.settings().get("replication.factor"))
            .map(given -> Short.valueOf(given.toString()))
            .filter(copies -> copies > 0);
    return new TopicSpec(name, use, 1, replicas, config, type);
  }
}
