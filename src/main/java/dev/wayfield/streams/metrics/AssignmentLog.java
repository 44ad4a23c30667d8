package dev.wayfield.streams.metrics;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs which tasks this instance runs, whenever that has changed and the group is stable. */
public final class AssignmentLog {
  private static final Logger LOG = LoggerFactory.getLogger(AssignmentLog.class);

  private final KafkaStreams streams;
  private final Cluster cluster;
  private String logged = "";

  public AssignmentLog(KafkaStreams streams, Cluster cluster) {
    this.streams = streams;
    this.cluster = cluster;
  }

  public void logIfChanged() {
    if (streams.state() != KafkaStreams.State.RUNNING) {
      return;
    }
    String assignment = describeAssignment();
    if (!assignment.equals(logged) && streams.state() == KafkaStreams.State.RUNNING) {
      LOG.info("This instance now runs {}.", assignment);
      logged = assignment;
    }
  }

  private String describeAssignment() {
    List<TopicPartition> assigned =
        streams.metadataForLocalThreads().stream()
            .flatMap(thread -> thread.activeTasks().stream())
            .flatMap(task -> task.topicPartitions().stream())
            .toList();
    List<Integer> intakes = partitions(assigned, cluster.topics().routeRequests());
    List<Integer> planners = partitions(assigned, InternalNames.journal(cluster));
    List<String> parts = new ArrayList<>();
    if (!partitions(assigned, cluster.topics().mapChanges()).isEmpty()) {
      parts.add("the map keeper");
    }
    if (!intakes.isEmpty()) {
      parts.add("intakes " + intakes);
    }
    if (!planners.isEmpty()) {
      parts.add("planners " + planners);
    }
    return parts.isEmpty() ? "nothing, and stands by" : String.join(", ", parts);
  }

  private static List<Integer> partitions(List<TopicPartition> assigned, String topic) {
    return assigned.stream()
        .filter(partition -> partition.topic().equals(topic))
        .map(TopicPartition::partition)
        .sorted()
        .toList();
  }
}
