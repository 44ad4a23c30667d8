package dev.wayfield.deployment;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.io.EventSender;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Sends events so that the service handles them in order. Topics have no order between them, so it
 * waits for the service at each change of topic.
 */
public final class OrderedSender implements AutoCloseable {
  private final EventSender sender;
  private final @Nullable ProgressWaiter service;
  private final Map<TopicPartition, Long> ends = new ConcurrentHashMap<>();
  private final AtomicReference<RuntimeException> firstFailure = new AtomicReference<>();
  private @Nullable Class<?> lastType;

  /**
   * If {@code waits} is false, it needs no running service, and keeps only the order within each
   * topic.
   */
  public OrderedSender(Cluster cluster, boolean waits) {
    sender = EventClients.sender(cluster);
    service = waits ? new ProgressWaiter(cluster) : null;
  }

  /** Sends an event. An error about it names its {@code origin}, and may come from a later call. */
  public void send(EventRecord event, String origin) {
    if (service != null && lastType != null && lastType != event.getClass()) {
      settle();
    }
    lastType = event.getClass();
    var unused =
        sender
            .send(event)
            .whenComplete(
                (metadata, failure) -> {
                  if (failure != null) {
                    firstFailure.compareAndSet(null, notSent(origin, failure));
                  } else if (!(event
                      instanceof VehicleActions)) { // The service does not read those.
                    var partition = new TopicPartition(metadata.topic(), metadata.partition());
                    ends.merge(partition, metadata.offset() + 1, Math::max);
                  }
                });
    throwIfFailed();
  }

  /**
   * Waits until Kafka has all that was sent. If this sender waits, the service must have consumed
   * it too.
   */
  public void settle() {
    sender.flush();
    throwIfFailed();
    if (service != null && !ends.isEmpty()) {
      service.awaitIntake(ends);
    }
    ends.clear();
  }

  private static RuntimeException notSent(String origin, Throwable failure) {
    return failure instanceof RecordTooLargeException
        ? new IllegalArgumentException(
            origin + ": the event is too large for a Kafka record", failure)
        : new KafkaUnavailableException(
            origin + ": Kafka did not take the event: " + failure.getMessage(), failure);
  }

  private void throwIfFailed() {
    RuntimeException failure = firstFailure.get();
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    try (sender) {
      if (service != null) {
        service.close();
      }
    }
  }
}
