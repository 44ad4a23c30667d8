package dev.wayfield.streams;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limits;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Wayfield's own settings. Start from {@link #DEFAULTS}; each {@code with} method gives a changed
 * copy. The settings of Kafka Streams, such as {@code num.stream.threads}, {@code state.dir} and
 * {@code processing.guarantee}, go in the cluster's settings under their usual names.
 */
public final class ServiceOptions {
  public static final ServiceOptions DEFAULTS = new ServiceOptions(new Values());

  private final Values values;

  private ServiceOptions(Values values) {
    this.values = values;
  }

  /**
   * The number of planners, fixed when the topics are made. The default, 0, takes what the topics
   * have, or 4 for new ones.
   */
  public int partitions() {
    return values.partitions;
  }

  public ServiceOptions withPartitions(int count) {
    if (count < 0 || count > Partitioning.MAX_COUNT) {
      throw new IllegalArgumentException(
          "the number of partitions runs from 1 to " + Partitioning.MAX_COUNT + ", not " + count);
    }
    return with(copy -> copy.partitions = count);
  }

  /**
   * Whether each map goes to one planner, where the default spreads its goals over all. It is fixed
   * at the first start.
   */
  public boolean partitionByMap() {
    return values.partitionByMap;
  }

  public ServiceOptions withPartitionByMap(boolean byMap) {
    return with(copy -> copy.partitionByMap = byMap);
  }

  /**
   * The memory for distance tables, shared evenly among the planners. The default is 1 GiB, or a
   * third of the largest heap if that is less.
   */
  public long tableBudgetBytes() {
    return values.tableBudgetBytes;
  }

  public ServiceOptions withTableBudgetBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("the table budget cannot be negative");
    }
    return with(copy -> copy.tableBudgetBytes = bytes);
  }

  /** How far back a run can be recorded, a week by default. It is set when the journal is made. */
  public Duration journalRetention() {
    return values.journalRetention;
  }

  public ServiceOptions withJournalRetention(Duration retention) {
    checkRetention("the journal", retention);
    return with(copy -> copy.journalRetention = retention);
  }

  /**
   * How long new topics keep positions, requests, answers and dead letters; by default, as long as
   * the brokers choose. The service's state is always kept for ever.
   */
  public Optional<Duration> retention() {
    return Optional.ofNullable(values.retention);
  }

  public ServiceOptions withRetention(Duration retention) {
    checkRetention("records", retention);
    return with(copy -> copy.retention = retention);
  }

  /**
   * How long new {@code map-changes} and {@code map-status} topics keep their records; by default,
   * for ever. It must be longer than any outage of the service, or unread changes are lost.
   */
  public Optional<Duration> mapHistoryRetention() {
    return Optional.ofNullable(values.mapHistoryRetention);
  }

  public ServiceOptions withMapHistoryRetention(Duration retention) {
    checkRetention("map changes", retention);
    return with(copy -> copy.mapHistoryRetention = retention);
  }

  /**
   * The number of copies of each new topic, changelogs included. The default, 0, takes {@code
   * replication.factor} from the cluster's settings, or else leaves it to the brokers.
   */
  public int replicationFactor() {
    return values.replicationFactor;
  }

  public ServiceOptions withReplicationFactor(int copies) {
    if (copies < 0 || copies > Short.MAX_VALUE) {
      throw new IllegalArgumentException(
          "the replication factor runs from 1 to the number of brokers, not " + copies);
    }
    return with(copy -> copy.replicationFactor = copies);
  }

  /**
   * The limits on the input that were set, by name. {@code docs/reference/limits.md} has the
   * defaults.
   */
  public Map<String, Long> limits() {
    return values.limits;
  }

  /**
   * Sets one limit on the input, such as {@code via} or {@code grid-cells}.
   *
   * @throws IllegalArgumentException for an unknown name, or a value outside the limit's range
   */
  public ServiceOptions withLimit(String name, long value) {
    Map<String, Long> limits = new HashMap<>(values.limits);
    limits.put(name, value);
    Limits.of(limits);
    return with(copy -> copy.limits = Map.copyOf(limits));
  }

  private static void checkRetention(String what, Duration retention) {
    if (retention.compareTo(Duration.ofHours(1)) < 0) {
      throw new IllegalArgumentException(what + " must be kept for an hour or more");
    }
  }

  private ServiceOptions with(Consumer<Values> change) {
    Values copy = values.clone();
    change.accept(copy);
    return new ServiceOptions(copy);
  }

  /** Not a public record, whose constructor would break callers with each new setting. */
  private static final class Values implements Cloneable {
    int partitions;
    boolean partitionByMap;
    long tableBudgetBytes = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3);
    Duration journalRetention = Duration.ofDays(7);
    @Nullable Duration retention;
    @Nullable Duration mapHistoryRetention;
    int replicationFactor;
    Map<String, Long> limits = Map.of();

    @Override
    public Values clone() {
      try {
        return (Values) super.clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }
}
