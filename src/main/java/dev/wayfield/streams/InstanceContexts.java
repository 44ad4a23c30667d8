package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;

/** Turns the public options into what the topology runs with. */
final class InstanceContexts {
  /** At worst, this share of the journal's oldest entries has no checkpoint before it. */
  private static final int CHECKPOINTS_PER_RETENTION = 24;

  private InstanceContexts() {}

  static Deployment of(Cluster cluster, ServiceOptions options, int partitions) {
    var partitioning = new Partitioning(partitions, options.partitionByMap());
    Limits limits = Limits.of(options.limits(), partitioning);
    return new Deployment(
        cluster,
        new Channels(cluster),
        partitioning,
        limits,
        limits.forPlanner().setTableBudgetBytes(options.tableBudgetBytes() / partitions).build(),
        StreamsSettings.isTransactional(cluster),
        options.journalRetention().dividedBy(CHECKPOINTS_PER_RETENTION),
        new InputWatermark(() -> new InputBarrier(cluster, partitions)),
        new Activity());
  }
}
