package dev.wayfield.streams;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs an instance's share of the work, whenever it has settled on another. */
final class ShareLog {
  private static final Logger LOG = LoggerFactory.getLogger(ShareLog.class);

  private final KafkaStreams streams;
  private final Channels channels;
  private String logged = "";

  ShareLog(KafkaStreams streams, Channels channels) {
    this.streams = streams;
    this.channels = channels;
  }

  void logIfChanged() {
    if (streams.state() != KafkaStreams.State.RUNNING) {
      return;
    }
    String share = share();
    if (!share.equals(logged) && streams.state() == KafkaStreams.State.RUNNING) {
      LOG.info("This instance now runs {}.", share);
      logged = share;
    }
  }

  private String share() {
    List<TopicPartition> read =
        streams.metadataForLocalThreads().stream()
            .flatMap(thread -> thread.activeTasks().stream())
            .flatMap(task -> task.topicPartitions().stream())
            .toList();
    List<Integer> intakes = partitions(read, channels.requests);
    List<Integer> planners = partitions(read, channels.journal);
    List<String> parts = new ArrayList<>();
    if (!partitions(read, channels.mapChanges).isEmpty()) {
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

  private static List<Integer> partitions(List<TopicPartition> read, Channel<?> channel) {
    return read.stream()
        .filter(partition -> partition.topic().equals(channel.topic()))
        .map(TopicPartition::partition)
        .sorted()
        .toList();
  }
}
