package dev.wayfield.streams;

import static dev.wayfield.client.internal.AdminCalls.await;
import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.client.internal.InternalNames;
import dev.wayfield.client.internal.Reachability;
import dev.wayfield.client.internal.Refusals;
import dev.wayfield.setup.Blueprint;
import dev.wayfield.setup.Grant;
import dev.wayfield.setup.Misfits;
import dev.wayfield.setup.TopicAdmin;
import dev.wayfield.setup.TopicSpec;
import dev.wayfield.setup.TopicState;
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
  public static Blueprint blueprint(Cluster cluster, ServiceOptions options) {
    int partitions = options.partitions() > 0 ? options.partitions() : DEFAULT_PARTITIONS;
    return new Blueprint(
        cluster,
        partitions,
        TopicSpecs.of(cluster, options, partitions),
        NamedClients.idOf(cluster.serviceGroup(), ""));
  }

  /** The same, but with the existing topics' number of partitions if the options give none. */
  public static Blueprint blueprint(Cluster cluster, ServiceOptions options, Admin admin) {
    return blueprint(cluster, options.withPartitions(partitions(cluster, options, admin)));
  }

  /**
   * Returns the topics that it has made.
   *
   * @throws ConfigException if a topic that is there cannot be used; nothing is created then
   */
  public static List<TopicSpec> createMissing(Blueprint blueprint, Admin admin) {
    return createMissing(blueprint, admin, (spec, topic) -> {});
  }

  /**
   * Checks the settings, topics and ACLs, creates missing topics, and returns the number of
   * partitions.
   */
  static int ensure(Cluster cluster, ServiceOptions options) {
    UnsafeSettings.check(cluster.settings(), StreamsSettings.isTransactional(cluster));
    Admin admin = Reachability.admin(cluster.adminSettings());
    try {
      checkGroupIsOurs(cluster, admin);
      Blueprint blueprint = blueprint(cluster, options, admin);
      createMissing(blueprint, admin, TopicSetup::checkAcls);
      return blueprint.partitions();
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
      Blueprint blueprint, Admin admin, BiConsumer<TopicSpec, TopicState> furtherCheck) {
    var topics = new TopicAdmin(admin);
    TopicAdmin.Found found =
        topics.lookUp(blueprint.topics().stream().map(TopicSpec::name).toList());
    if (!found.hidden().isEmpty()) {
      throw Refusals.denied("the use of " + Refusals.topics(found.hidden()), null);
    }
    BiConsumer<TopicSpec, TopicState> check = furtherCheck.andThen(TopicSetup::checkMatches);
    List<TopicSpec> missing = new ArrayList<>();
    for (TopicSpec spec : blueprint.topics()) {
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
    List<String> fatal = Misfits.fatal(spec, topic);
    if (!fatal.isEmpty()) {
      throw new ConfigException(fatal.get(0));
    }
    Misfits.tolerable(spec, topic).forEach(mismatch -> LOG.warn("The {}.", mismatch));
  }

  /** A missing ACL would otherwise stop the service at its first dead letter, weeks later. */
  private static void checkAcls(TopicSpec spec, TopicState topic) {
    Set<AclOperation> denied = topic.denied(spec.use().operations());
    if (!denied.isEmpty()) {
      throw Refusals.denied(Grant.words(denied) + " on the topic " + spec.name(), null);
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
