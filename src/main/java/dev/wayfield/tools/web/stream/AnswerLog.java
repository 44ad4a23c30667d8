package dev.wayfield.tools.web.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.BootstrapServers;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks Kafka what the answer topics hold. */
final class AnswerLog implements AutoCloseable {
  private static final int TIMEOUT_MS = 10_000;

  /** The partitions at one moment, each with its first offset and the end of what is committed. */
  static final class Extent {
    final AnswerPartitions partitions;
    final long[] starts;
    final long[] ends;

    Extent(AnswerPartitions partitions, long[] starts, long[] ends) {
      this.partitions = partitions;
      this.starts = starts;
      this.ends = ends;
    }

    /** Where a stream starts, given {@code now}, {@code earliest} or an event's id. */
    long[] offsets(String from, AnswerFilter filter) {
      long[] offsets =
          switch (from) {
            case "now" -> ends.clone();
            case "earliest" -> starts.clone();
            default -> StreamCursor.parse(from, partitions);
          };
      for (int slot = 0; slot < offsets.length; slot++) {
        if (!filter.topics().contains(partitions.topic(slot))) {
          offsets[slot] = ends[slot];
        } else if (offsets[slot] < starts[slot] || offsets[slot] > ends[slot]) {
          throw StreamCursor.expired(partitions.partition(slot));
        }
      }
      return offsets;
    }
  }

  private final Cluster cluster;
  private final Admin admin;

  AnswerLog(Cluster cluster) {
    this.cluster = cluster;
    new BootstrapServers(cluster.adminSettings()).checkListening();
    admin = Admin.create(cluster.adminSettings());
  }

  AnswerPartitions partitions() {
    List<String> names =
        Arrays.stream(AnswerTopic.values()).map(topic -> topic.nameIn(cluster)).toList();
    var described =
        admin
            .describeTopics(names, new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS))
            .topicNameValues();
    var identity = new CRC32();
    List<TopicPartition> partitions = new ArrayList<>();
    List<AnswerTopic> topics = new ArrayList<>();
    for (AnswerTopic topic : AnswerTopic.values()) {
      String name = topic.nameIn(cluster);
      TopicDescription description = await(requireNonNull(described.get(name)), name);
      identity.update((name + description.topicId()).getBytes(UTF_8));
      for (int i = 0; i < description.partitions().size(); i++) {
        partitions.add(new TopicPartition(name, i));
        topics.add(topic);
      }
    }
    return new AnswerPartitions((int) identity.getValue(), partitions, topics);
  }

  Extent extent() {
    AnswerPartitions partitions = partitions();
    return new Extent(
        partitions,
        offsets(partitions, OffsetSpec.earliest()),
        offsets(partitions, OffsetSpec.latest()));
  }

  private long[] offsets(AnswerPartitions all, OffsetSpec spec) {
    var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(TIMEOUT_MS);
    var found =
        admin.listOffsets(
            all.partitions().stream()
                .collect(Collectors.toMap(partition -> partition, partition -> spec)),
            options);
    return all.partitions().stream()
        .mapToLong(partition -> await(found.partitionResult(partition), partition.topic()).offset())
        .toArray();
  }

  private <T> T await(Future<T> reply, String topic) {
    try {
      return KafkaFutures.await(reply);
    } catch (UnknownTopicOrPartitionException e) {
      throw KafkaUnavailableException.noTopic(cluster.bootstrapServers(), topic);
    } catch (TimeoutException e) {
      throw KafkaUnavailableException.outOfReach(
          cluster.bootstrapServers(), "no answer in " + TIMEOUT_MS / 1000 + " s", e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
