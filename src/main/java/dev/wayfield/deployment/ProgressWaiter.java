package dev.wayfield.deployment;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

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
  private final Admin admin;
  private final Consumer<byte[], byte[]> relay;
  private final Map<TopicPartition, Long> committed = new HashMap<>();
  private final Map<TopicPartition, Long> relayDrainedTo = new HashMap<>();

  public ProgressWaiter(Cluster cluster) {
    this.cluster = cluster;
    admin = Admin.create(cluster.adminSettings());
    var bytes = new ByteArrayDeserializer();
    relay = new KafkaConsumer<>(cluster.consumerSettings(), bytes, bytes);
  }

  /**
   * Waits until the service has consumed all records below these offsets.
   *
   * @throws KafkaUnavailableException if it is not running, or stands still
   */
  public void awaitIntake(Map<TopicPartition, Long> ends) {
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
          || (stillNanos > EMPTY_GROUP_TIMEOUT.toNanos() && !hasMembers())) {
        throw new KafkaUnavailableException(
            "No Wayfield service is reading the topics %s* at %s; what was sent so far waits there for `wayfield serve`."
                .formatted(cluster.topics().prefix(), cluster.bootstrapServers()),
            null);
      }
    }
  }

  private boolean refreshCommitted() {
    Map<TopicPartition, Long> before = Map.copyOf(committed);
    committed.putAll(askBrokers(new ServiceProgress(admin, cluster.serviceGroup())::committed));
    return !committed.equals(before);
  }

  private boolean hasMembers() {
    try {
      return askBrokers(
              () ->
                  KafkaFutures.await(
                      admin.describeConsumerGroups(List.of(cluster.serviceGroup())).all()))
          .values()
          .stream()
          .anyMatch(group -> !group.members().isEmpty());
    } catch (KafkaUnavailableException e) {
      if (e.getCause() instanceof GroupIdNotFoundException) {
        return false;
      }
      throw e;
    }
  }

  /** Waits for the records now in the relay topic, and says whether it had grown. */
  private boolean drainRelay() {
    String topic = InternalNames.relay(cluster);
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    relay
        .partitionsFor(topic)
        .forEach(
            info -> latest.put(new TopicPartition(topic, info.partition()), OffsetSpec.latest()));
    boolean grown = false;
    for (var entry :
        askBrokers(() -> KafkaFutures.await(admin.listOffsets(latest).all())).entrySet()) {
      TopicPartition partition = entry.getKey();
      long end = entry.getValue().offset();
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
    long afterLastRecord = committedAt(partition);
    relay.assign(List.of(partition));
    relay.seek(partition, afterLastRecord);
    while (relay.position(partition) < end) {
      var records = relay.poll(Duration.ofMillis(5));
      for (var record : records) {
        afterLastRecord = record.offset() + 1;
      }
      if (records.isEmpty()) {
        // This also ends the wait if Kafka has gone.
        refreshCommitted();
      }
    }
    return afterLastRecord;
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
    relay.close(CloseOptions.timeout(Duration.ZERO));
    admin.close(Duration.ZERO);
  }
}
