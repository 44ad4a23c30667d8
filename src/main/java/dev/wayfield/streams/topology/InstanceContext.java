package dev.wayfield.streams.topology;

import dev.wayfield.client.Cluster;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.streams.metrics.InstanceCounters;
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
public record InstanceContext(
    Cluster cluster,
    TopicSerdes serdes,
    Partitioning partitioning,
    Limits limits,
    Settings settings,
    boolean transactional,
    Duration checkpointInterval,
    InputWatermark watermark,
    InstanceCounters counters) {

  /** Every partition that the instances read between them. */
  public List<TopicPartition> inputs() {
    List<TopicPartition> inputs = new ArrayList<>();
    inputs.add(new TopicPartition(serdes.mapChanges.topic(), 0));
    for (TopicSerde<?> serde :
        List.of(serdes.positions, serdes.requests, serdes.relay, serdes.journal)) {
      for (int partition = 0; partition < partitioning.count(); partition++) {
        inputs.add(new TopicPartition(serde.topic(), partition));
      }
    }
    return inputs;
  }
}
