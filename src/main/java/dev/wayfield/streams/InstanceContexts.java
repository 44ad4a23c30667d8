package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.streams.metrics.InstanceCounters;
import dev.wayfield.streams.runtime.StreamsSettings;
import dev.wayfield.streams.topology.InputBarrier;
import dev.wayfield.streams.topology.InputWatermark;
import dev.wayfield.streams.topology.InstanceContext;
import dev.wayfield.streams.topology.TopicSerdes;

/** Turns the public options into what the topology runs with. */
final class InstanceContexts {
  /** With 24, at most the oldest 24th of the journal has no checkpoint before it. */
  private static final int CHECKPOINTS_PER_RETENTION = 24;

  private InstanceContexts() {}

  static InstanceContext of(Cluster cluster, ServiceOptions options, int partitions) {
    var partitioning = new Partitioning(partitions, options.partitionByMap());
    Limits limits = Limits.of(options.limits(), partitioning);
    return new InstanceContext(
        cluster,
        new TopicSerdes(cluster),
        partitioning,
        limits,
        limits
            .forPlanner()
            .setTableBudgetBytes(options.tableBudgetBytes() / partitions)
            .setAtLeastOnce(!StreamsSettings.isTransactional(cluster))
            .build(),
        StreamsSettings.isTransactional(cluster),
        options.journalRetention().dividedBy(CHECKPOINTS_PER_RETENTION),
        new InputWatermark(() -> new InputBarrier(cluster, partitions)),
        new InstanceCounters());
  }
}
