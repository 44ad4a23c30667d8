package dev.wayfield.streams;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.ConnectionCheck;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.kafka.admin.TopicMismatches;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.streams.runtime.StableClientSupplier;
import dev.wayfield.streams.runtime.StreamsSettings;
import dev.wayfield.streams.runtime.UnsafeSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.StreamsConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the topics that are missing, and checks those that are there. Internal. */
public final class TopicSetup {
  static final int DEFAULT_PARTITIONS = 4;

  private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);

  private TopicSetup() {}

  /** What a new deployment needs. It makes no call to the cluster. */
  public static DeploymentSpec spec(Cluster cluster, ServiceOptions options) {
    int partitions = options.partitions() > 0 ? options.partitions() : DEFAULT_PARTITIONS;
    return new DeploymentSpec(
        cluster,
        partitions,
        TopicSpecs.of(cluster, options, partitions),
        StableClientSupplier.idOf(cluster.serviceGroup(), ""));
  }

  /** The same, but with the existing topics' number of partitions if the options give none. */
  public static DeploymentSpec spec(Cluster cluster, ServiceOptions options, Admin admin) {
    return spec(cluster, options.withPartitions(partitions(cluster, options, admin)));
  }

  /**
   * Returns the topics that it has made.
   *
   * @throws ConfigException if a topic that is there cannot be used; nothing is created then
   */
  public static List<TopicSpec> createMissing(DeploymentSpec deployment, Admin admin) {
    return createMissing(deployment, admin, (spec, topic) -> {});
  }

  /**
   * Checks the settings, topics and ACLs, creates missing topics, and returns the number of
   * partitions.
   */
  static int ensure(Cluster cluster, ServiceOptions options) {
    UnsafeSettings.check(cluster.settings(), StreamsSettings.isTransactional(cluster));
    Admin admin = ConnectionCheck.admin(cluster.adminSettings());
    try {
      checkGroupIsOurs(cluster, admin);
      DeploymentSpec deployment = spec(cluster, options, admin);
      createMissing(deployment, admin, TopicSetup::checkAcls);
      return deployment.partitions();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static int partitions(Cluster cluster, ServiceOptions options, Admin admin) {
    if (options.partitions() > 0) {
      return options.partitions();
    }
    Topics topics = cluster.topics();
    List<String> partitioned =
        List.of(InternalNames.journal(cluster), topics.agentPositions(), topics.routeRequests());
    Map<String, TopicState> present = new TopicAdmin(admin).lookUp(partitioned).present();
    return partitioned.stream()
        .map(present::get)
        .filter(Objects::nonNull)
        .findFirst()
        .map(TopicState::partitions)
        .orElse(DEFAULT_PARTITIONS);
  }

  private static List<TopicSpec> createMissing(
      DeploymentSpec deployment, Admin admin, BiConsumer<TopicSpec, TopicState> furtherCheck) {
    var topics = new TopicAdmin(admin);
    TopicAdmin.Found found =
        topics.lookUp(deployment.topics().stream().map(TopicSpec::name).toList());
    if (!found.hidden().isEmpty()) {
      throw SecurityErrors.denied("the use of " + SecurityErrors.topics(found.hidden()), null);
    }
    BiConsumer<TopicSpec, TopicState> check = furtherCheck.andThen(TopicSetup::checkMatches);
    List<TopicSpec> missing = new ArrayList<>();
    for (TopicSpec spec : deployment.topics()) {
      TopicState topic = found.present().get(spec.name());
      if (topic == null) {
        missing.add(spec);
      } else {
        check.accept(spec, topic);
      }
    }
    if (!missing.isEmpty()) {
      Map<String, TopicState> made = topics.create(missing);
      missing.forEach(spec -> check.accept(spec, requireNonNull(made.get(spec.name()))));
    }
    return missing;
  }

  private static void checkMatches(TopicSpec spec, TopicState topic) {
    List<String> fatal = TopicMismatches.fatal(spec, topic);
    if (!fatal.isEmpty()) {
      throw new ConfigException(fatal.get(0));
    }
    TopicMismatches.tolerable(spec, topic).forEach(mismatch -> LOG.warn("The {}.", mismatch));
  }

  /** A missing ACL would otherwise stop the service at its first dead letter, weeks later. */
  private static void checkAcls(TopicSpec spec, TopicState topic) {
    Set<AclOperation> denied = topic.denied(spec.use().operations());
    if (!denied.isEmpty()) {
      throw SecurityErrors.denied(AclGrant.words(denied) + " on the topic " + spec.name(), null);
    }
  }

  /** Two prefixes that were given one {@code application.id} would share their state. */
  private static void checkGroupIsOurs(Cluster cluster, Admin admin) {
    if (!cluster.settings().containsKey(StreamsConfig.APPLICATION_ID_CONFIG)) {
      return;
    }
    String group = cluster.serviceGroup();
    String ours = InternalNames.journal(cluster);
    for (TopicPartition read :
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).keySet()) {
      if (InternalNames.isJournal(read.topic()) && !read.topic().equals(ours)) {
        throw new ConfigException(
            "the application.id %s belongs to the deployment of the topic %s; give each prefix its own, or none"
                .formatted(group, read.topic()));
      }
    }
  }
}
