package dev.wayfield.deployment;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The committed offsets and the lag of the service's consumer group. */
public final class ServiceProgress {
  private final Admin admin;
  private final String group;

  public ServiceProgress(Admin admin, String group) {
    this.admin = admin;
    this.group = group;
  }

  /** The committed offset of each partition that has one. */
  public Map<TopicPartition, Long> committed() {

    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, committed) -> {
              if (committed != null) {
                offsets.put(partition, committed.offset());
              }
            });
    return offsets;
  }

  public boolean hasMembers() {
    try {
      return await(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
          .anyMatch(described -> !described.members().isEmpty());
    } catch (GroupIdNotFoundException neverStarted) {
      return false;
    }
  }

  /** The lag of these partitions, summed by topic. It counts commit markers too. */
  public Map<String, Long> lagByTopic(List<TopicPartition> inputs) {
    Map<TopicPartition, Long> committed = committed();
    ListOffsetsResult starts = offsets(inputs, OffsetSpec.earliest());
    ListOffsetsResult ends = offsets(inputs, OffsetSpec.latest());
    Map<String, Long> lags = new HashMap<>();
    for (TopicPartition input : inputs) {
      long start = await(starts.partitionResult(input)).offset();
      long end = await(ends.partitionResult(input)).offset();
      long next = Math.max(start, committed.getOrDefault(input, 0L));
      lags.merge(input.topic(), Math.max(0, end - next), Long::sum);
    }
    return lags;
  }

  private ListOffsetsResult offsets(List<TopicPartition> partitions, OffsetSpec spec) {
    return admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> spec)));
  }
}
