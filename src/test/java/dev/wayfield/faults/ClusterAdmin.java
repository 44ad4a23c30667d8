package dev.wayfield.faults;

import static dev.wayfield.kafka.KafkaFutures.await;
import static org.apache.kafka.common.config.ConfigResource.Type.BROKER;
import static org.apache.kafka.common.config.ConfigResource.Type.TOPIC;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.InternalNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupNotEmptyException;

/** What the test asks of the brokers, and changes on them. */
final class ClusterAdmin implements AutoCloseable {
  private static final String OLDEST_TIMESTAMP = "message.timestamp.before.max.ms";

  private final Cluster cluster;
  private final Admin admin;
  private final List<String> group;

  ClusterAdmin(Cluster cluster) {
    this.cluster = cluster;
    admin = Admin.create(cluster.adminSettings());
    group = List.of(cluster.serviceGroup());
  }

  /** Whether the service's group is stable, and has this many members that all have work. */
  boolean isSharedAmong(int members) throws InterruptedException {
    try {
      ConsumerGroupDescription found =
          admin.describeConsumerGroups(group).all().get().get(cluster.serviceGroup());
      return found.groupState() == GroupState.STABLE
          && found.members().size() == members
          && found.members().stream()
              .noneMatch(member -> member.assignment().topicPartitions().isEmpty());
    } catch (ExecutionException brokerStillLoading) {
      return false;
    }
  }

  boolean allReplicasAreInSync() throws InterruptedException {
    try {
      Set<String> topics =
          admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get();
      return admin.describeTopics(topics).allTopicNames().get().values().stream()
          .flatMap(topic -> topic.partitions().stream())
          .allMatch(partition -> partition.isr().size() == partition.replicas().size());
    } catch (ExecutionException brokerStillLoading) {
      return false;
    }
  }

  int journalLeader(int partition) {
    return partitions(InternalNames.journal(cluster)).get(partition).leader().id();
  }

  int groupCoordinator() {
    return await(admin.describeConsumerGroups(group).all())
        .get(cluster.serviceGroup())
        .coordinator()
        .id();
  }

  /** Returns false while the group still has members. */
  boolean deleteGroup() throws InterruptedException, ExecutionException {
    try {
      admin.deleteConsumerGroups(group).all().get();
      return true;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof GroupNotEmptyException) {
        return false;
      }
      throw e;
    }
  }

  /**
   * A test of whether the service has committed all positions, requests and queries in Kafka by
   * now.
   */
  Callable<Boolean> hasReadPresentInput() {
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    Topics topics = cluster.topics();
    Set<String> inputs =
        new HashSet<>(List.of(topics.agentPositions(), topics.routeRequests(), topics.queries()));
    // Release 0.1.0 has no topic of queries.
    inputs.retainAll(await(admin.listTopics().names()));
    for (String topic : inputs) {
      partitions(topic)
          .forEach(
              each -> latest.put(new TopicPartition(topic, each.partition()), OffsetSpec.latest()));
    }
    var ends = await(admin.listOffsets(latest).all());
    return () -> {
      var committed =
          await(
              admin
                  .listConsumerGroupOffsets(cluster.serviceGroup())
                  .partitionsToOffsetAndMetadata());
      return ends.entrySet().stream()
          .allMatch(
              end ->
                  end.getValue().offset()
                      <= (committed.get(end.getKey()) == null
                          ? 0
                          : committed.get(end.getKey()).offset()));
    };
  }

  /** Has the brokers refuse older records. The input topics are exempt, so that they get some. */
  void limitRecordAge(Duration age) {
    Topics topics = cluster.topics();
    for (String input :
        List.of(
            topics.mapChanges(),
            topics.agentPositions(),
            topics.routeRequests(),
            topics.queries())) {
      set(new ConfigResource(TOPIC, input), OLDEST_TIMESTAMP, Long.MAX_VALUE);
    }
    set(new ConfigResource(BROKER, ""), "log." + OLDEST_TIMESTAMP, age.toMillis());
  }

  boolean allBrokersLimitRecordAge(Duration age) {
    List<ConfigResource> brokers =
        await(admin.describeCluster().nodes()).stream()
            .map(node -> new ConfigResource(BROKER, node.idString()))
            .toList();
    return await(admin.describeConfigs(brokers).all()).values().stream()
        .allMatch(
            config ->
                config
                    .get("log." + OLDEST_TIMESTAMP)
                    .value()
                    .equals(String.valueOf(age.toMillis())));
  }

  private void set(ConfigResource resource, String name, long value) {
    var op =
        new AlterConfigOp(new ConfigEntry(name, String.valueOf(value)), AlterConfigOp.OpType.SET);
    await(admin.incrementalAlterConfigs(Map.of(resource, List.of(op))).all());
  }

  private List<TopicPartitionInfo> partitions(String topic) {
    return await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic).partitions();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
