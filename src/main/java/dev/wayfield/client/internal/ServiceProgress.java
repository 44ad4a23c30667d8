package dev.wayfield.client.internal;

import static dev.wayfield.client.internal.AdminCalls.await;
import static java.util.stream.Collectors.toMap;

import dev.wayfield.client.Cluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** How far a deployment has read, as the brokers tell it. */
public final class ServiceProgress {
  private final Admin admin;
  private final String group;
  private final int timeoutMs;

  /** {@code timeoutMs} bounds each call to the brokers. */
  public ServiceProgress(Admin admin, Cluster cluster, int timeoutMs) {
    this.admin = admin;
    this.group = cluster.serviceGroup();
    this.timeoutMs = timeoutMs;
  }

  /** The next offset to read of each partition that it has begun, as of its last commit. */
  public Map<TopicPartition, Long> committed() {
    var options = new ListConsumerGroupOffsetsOptions().timeoutMs(timeoutMs);
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listConsumerGroupOffsets(group, options).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, committed) -> {
              if (committed != null) {
                offsets.put(partition, committed.offset());
              }
            });
    return offsets;
  }

  /** The offsets of these partitions that it has yet to commit. Commit markers take offsets too. */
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
    return admin.listOffsets(
        partitions.stream().collect(toMap(each -> each, each -> spec)),
        new ListOffsetsOptions().timeoutMs(timeoutMs));
  }
}
