package dev.wayfield.streams;

import java.time.Duration;

/**
 * Wayfield's own settings. Those of Kafka Streams, such as {@code num.stream.threads}, {@code
 * state.dir} and {@code processing.guarantee}, go in the cluster's settings under their usual
 * names.
 *
 * @param partitions the number of planners, fixed when the topics are made; 0 takes what the topics
 *     have, or 4 for new ones
 * @param partitionByMap gives each map to one planner, where the default spreads its goals over
 *     all; fixed at the first start
 * @param tableBudgetBytes the memory for distance tables, shared evenly among the planners
 * @param journalRetention how far back a run can be recorded; set when the journal is made
 */
public record ServiceOptions(
    int partitions, boolean partitionByMap, long tableBudgetBytes, Duration journalRetention) {
  /** The table budget is 1 GiB, or a third of the largest heap if that is less. */
  public static final ServiceOptions DEFAULTS =
      new ServiceOptions(
          0, false, Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3), Duration.ofDays(7));

  private static final int MAX_PARTITIONS = 1024;

  public ServiceOptions {
    if (partitions < 0 || partitions > MAX_PARTITIONS) {
      throw new IllegalArgumentException(
          "the number of partitions runs from 1 to " + MAX_PARTITIONS + ", not " + partitions);
    }
    if (tableBudgetBytes < 0) {
      throw new IllegalArgumentException("the table budget cannot be negative");
    }
    if (journalRetention.compareTo(Duration.ofHours(1)) < 0) {
      throw new IllegalArgumentException("the journal must be kept for an hour or more");
    }
  }

  public ServiceOptions withPartitions(int count) {
    return new ServiceOptions(count, partitionByMap, tableBudgetBytes, journalRetention);
  }

  public ServiceOptions withPartitionByMap(boolean byMap) {
    return new ServiceOptions(partitions, byMap, tableBudgetBytes, journalRetention);
  }

  public ServiceOptions withTableBudgetBytes(long bytes) {
    return new ServiceOptions(partitions, partitionByMap, bytes, journalRetention);
  }

  public ServiceOptions withJournalRetention(Duration retention) {
    return new ServiceOptions(partitions, partitionByMap, tableBudgetBytes, retention);
  }
}
