package dev.wayfield.vda5050;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.EventRecord;
import dev.wayfield.vda5050.message.BadMessageException.Kind;
import dev.wayfield.vda5050.vehicle.BridgeOutbox;
import dev.wayfield.vda5050.vehicle.BridgeOutbox.Tally;
import dev.wayfield.vda5050.vehicle.VehicleCondition;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * A bridge's metrics. No label holds a name, and every series is there from the start. Thread-safe.
 */
final class BridgeMetrics {
  private static final String PREFIX = "wayfield.vda5050.";

  final Counter received;
  final Counter dropped;

  /** Whether this bridge drives the vehicles, and does not stand by. */
  volatile boolean active;

  volatile boolean connected;
  volatile List<VehicleCondition> conditions = List.of();

  private final MeterRegistry registry;

  BridgeMetrics(MeterRegistry registry) {
    this.registry = registry;
    received =
        Counter.builder(PREFIX + "messages")
            .description("Messages from vehicles")
            .register(registry);
    dropped =
        Counter.builder(PREFIX + "dropped.messages")
            .description("Messages that later ones pushed out before they were handled")
            .register(registry);
    Arrays.stream(Kind.values()).forEach(this::counter);
    Arrays.stream(Tally.values()).forEach(this::counter);
    Arrays.stream(ActionOutcome.values())
        .filter(outcome -> outcome != ActionOutcome.OTHER)
        .forEach(this::counter);
    Gauge.builder(PREFIX + "active", () -> active ? 1 : 0)
        .description("1 if this bridge drives the vehicles")
        .register(registry);
    Gauge.builder(PREFIX + "connected", () -> connected ? 1 : 0)
        .description("1 while it drives them and has its MQTT connection")
        .register(registry);
    for (VehicleCondition condition : VehicleCondition.values()) {
      Gauge.builder(PREFIX + "vehicles", () -> Collections.frequency(conditions, condition))
          .description("Vehicles by their condition")
          .tag("condition", label(condition))
          .register(registry);
    }
  }

  void count(Kind kind) {
    counter(kind).increment();
  }

  void count(BridgeOutbox sent) {
    sent.tallies.forEach(tally -> counter(tally).increment());
    for (EventRecord event : sent.events) {
      if (event instanceof ActionResult result) {
        counter(result.getOutcome()).increment();
      }
    }
  }

  private Counter counter(Kind kind) {
    return Counter.builder(PREFIX + "bad.messages")
        .description("Messages that were ignored")
        .tag("reason", label(kind))
        .register(registry);
  }

  private Counter counter(ActionOutcome outcome) {
    return Counter.builder(PREFIX + "actions")
        .description("Actions that have ended")
        .tag("outcome", label(outcome))
        .register(registry);
  }

  private Counter counter(Tally tally) {
    String description =
        switch (tally) {
          case ORDERS -> "Orders and updates sent";
          case RESENDS -> "Orders and updates sent again for lack of an echo";
          case REJECTIONS -> "Orders and updates that a vehicle did not take";
          case CANCELS -> "cancelOrder actions sent";
        };
    return Counter.builder(PREFIX + label(tally)).description(description).register(registry);
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
