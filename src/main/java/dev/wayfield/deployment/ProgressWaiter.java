package dev.wayfield.deployment;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Waits until the service has consumed records, by watching its committed offsets. The service
 * commits an offset together with the journal entries that the record causes, so whatever is sent
 * afterwards is planned later.
 */
public final class ProgressWaiter implements AutoCloseable {
  /** How long to wait for progress while the group has no members. */
  private static final Duration EMPTY_GROUP_TIMEOUT = Duration.ofSeconds(8);

  private static final Duration STALL_TIMEOUT = Duration.ofMinutes(5);

  /** A chase may pass through the relay topic to its agent's intake, and again to its target's. */
  private static final int RELAY_HOPS = 2;

  private final Cluster cluster;
  private final TopicScanner scanner;
  private final Map<TopicPartition, Long> committed = new HashMap<>();
  private final Map<TopicPartition, Long> relayDrainedTo = new HashMap<>();

  public ProgressWaiter(Cluster cluster) {
    this.cluster = cluster;
    scanner = new TopicScanner(cluster);
  }

  /**
   * Waits until the service has consumed all records below these offsets.
   *
   * @throws KafkaUnavailableException if it is not running, or stands still
   */
  void awaitIntake(Map<TopicPartition, Long> ends) {
    awaitCommitted(ends);
    for (int hop = 0; hop < RELAY_HOPS; hop++) {
      if (!drainRelay()) {
        return;
      }
    }
  }

  /** Waits for an answer, and gives up if no service is running. */
  public <T> T await(CompletableFuture<T> answer) {
    await(answer::isDone);
    return answer.join();
  }

  private void awaitCommitted(Map<TopicPartition, Long> ends) {
    await(
        () ->
            ends.entrySet().stream().allMatch(end -> committedAt(end.getKey()) >= end.getValue()));
  }

  private long committedAt(TopicPartition partition) {
    return committed.getOrDefault(partition, 0L);
  }

  private void await(BooleanSupplier condition) {
    long movedNanos = System.nanoTime();
    for (long pauseMs = 1; !condition.getAsBoolean(); pauseMs = Math.min(pauseMs + 1, 100)) {
      Backoff.sleep(pauseMs);
      if (refreshCommitted()) {
        movedNanos = System.nanoTime();
      }
      long stillNanos = System.nanoTime() - movedNanos;
      if (stillNanos > STALL_TIMEOUT.toNanos()
          || (stillNanos > EMPTY_GROUP_TIMEOUT.toNanos()
              && !askBrokers(scanner::serviceHasMembers))) {
        throw new KafkaUnavailableException(
            "No Wayfield service is reading the topics %s* at %s; what was sent so far waits there for `wayfield serve`."
                .formatted(cluster.topics().prefix(), cluster.bootstrapServers()),
            null);
      }
    }
  }

  private boolean refreshCommitted() {
    Map<TopicPartition, Long> before = Map.copyOf(committed);
    committed.putAll(askBrokers(scanner::committedByService));
    return !committed.equals(before);
  }

  /** Waits for the records now in the relay topic, and says whether it had grown. */
  private boolean drainRelay() {
    boolean grown = false;
    for (TopicPartition partition :
        askBrokers(() -> scanner.partitionsOf(InternalNames.relay(cluster)))) {
      long end = askBrokers(() -> scanner.end(partition));
      if (end > relayDrainedTo.getOrDefault(partition, 0L)) {
        grown = true;
        awaitCommitted(Map.of(partition, endOfRecords(partition, end)));
        relayDrainedTo.put(partition, end);
      }
    }
    return grown;
  }

  /** The group's offset may never pass the markers and aborted records at a partition's end. */
  private long endOfRecords(TopicPartition partition, long end) {
    long[] afterLastRecord = {committedAt(partition)};
    scanner.read(
        partition,
        Math.max(afterLastRecord[0], askBrokers(() -> scanner.start(partition))),
        end,
        record -> {
          afterLastRecord[0] = record.offset() + 1;
          return true;
        });

    return afterLastRecord[0];
  }

  private <T> T askBrokers(Supplier<T> call) {
    try {
      return call.get();
    } catch (TimeoutException e) {
      throw KafkaUnavailableException.timedOut(cluster.bootstrapServers(), e);
    } catch (ApiException e) {
      throw new KafkaUnavailableException(
          "Kafka does not show the progress of the group "
              + cluster.serviceGroup()
              + ": "
              + e.getMessage(),
          e);
    }
  }

  @Override
  public void close() {
    scanner.close();
  }
}
