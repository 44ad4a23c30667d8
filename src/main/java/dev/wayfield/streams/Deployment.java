package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * What all the tasks of an instance have in common.
 *
 * @param settings what each planner should be running with
 * @param transactional whether processing is exactly once
 */
record Deployment(
    Cluster cluster,
    Channels channels,
    Partitioning partitioning,
    Limits limits,
    Settings settings,
    boolean transactional,
    Duration checkpointInterval,
    InputWatermark watermark,
    Activity activity) {

  /** Every partition that the instances read between them. */
  List<TopicPartition> inputs() {
    List<TopicPartition> inputs = new ArrayList<>();
    inputs.add(new TopicPartition(channels.mapChanges.topic(), 0));
    for (Channel<?> channel :
        List.of(channels.positions, channels.requests, channels.relay, channels.journal)) {
      for (int partition = 0; partition < partitioning.count(); partition++) {
        inputs.add(new TopicPartition(channel.topic(), partition));
      }
    }
    return inputs;
  }
}
