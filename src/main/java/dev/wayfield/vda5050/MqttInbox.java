package dev.wayfield.vda5050;

import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.message.MessageParser;
import dev.wayfield.vda5050.message.VehicleAddress;
import dev.wayfield.vda5050.message.VehicleMessage;
import dev.wayfield.vda5050.message.VehicleState;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses what arrives from MQTT, and keeps it for the bridge's thread. Each vehicle has its own
 * bounded queue, so that one which floods pushes out only its own messages. Thread-safe.
 */
final class MqttInbox {
  static final int MAX_PER_VEHICLE = 32;
  private static final int MAX_SENDERS = 10_000;

  record Arrival(VehicleAddress address, VehicleMessage message) {}

  private final BridgeMetrics metrics;
  private final BadMessageLog badMessages;
  private final Map<String, Deque<Arrival>> byVehicle = new LinkedHashMap<>();

  MqttInbox(BridgeMetrics metrics, BadMessageLog badMessages) {
    this.metrics = metrics;
    this.badMessages = badMessages;
  }

  /** {@code retained} is whether the broker had kept it from before the subscription. */
  void add(String topic, ByteBuffer payload, boolean retained) {
    // An empty message clears a retained one, and a retained state may be of any age.
    if (!payload.hasRemaining() || (retained && topic.endsWith("/state"))) {
      return;
    }
    metrics.received.increment();
    try {
      MessageParser.checkSize(payload.remaining());
      byte[] bytes = new byte[payload.remaining()];
      payload.get(bytes);
      queue(new Arrival(MessageParser.addressOf(topic), MessageParser.parse(topic, bytes)));
    } catch (BadMessageException e) {
      badMessages.add(topic, e, System.nanoTime());
    }
  }

  private synchronized void queue(Arrival arrival) {
    String key = arrival.address.key();
    if (byVehicle.size() >= MAX_SENDERS && !byVehicle.containsKey(key)) {
      metrics.dropped.increment();
      return;
    }
    Deque<Arrival> queue = byVehicle.computeIfAbsent(key, unused -> new ArrayDeque<>());
    queue.add(arrival);
    if (queue.size() > MAX_PER_VEHICLE) {
      // A later state says all that an earlier one did, which is not so of the other topics.
      queue.remove(
          queue.stream()
              .filter(each -> each.message instanceof VehicleState)
              .findFirst()
              .orElseGet(queue::element));
      metrics.dropped.increment();
    }
  }

  synchronized List<Arrival> take() {
    List<Arrival> all = byVehicle.values().stream().flatMap(Deque::stream).toList();
    byVehicle.clear();
    return all;
  }
}
