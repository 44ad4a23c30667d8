package dev.wayfield.vda5050.vehicle;

import dev.wayfield.events.EventRecord;
import java.util.ArrayList;
import java.util.List;

/**
 * What the drivers want sent. Kafka must have the events, and the drivers' records, before any
 * message goes to a vehicle: a successor then knows of every order that may be under way.
 */
public final class BridgeOutbox {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Publication(String topic, byte[] payload) {}

  /** What the metrics count. */
  public enum Tally {
    ORDERS,
    RESENDS,
    REJECTIONS,
    CANCELS
  }

  /** Positions, and the results of actions. */
  public final List<EventRecord> events = new ArrayList<>();

  public final List<Publication> messages = new ArrayList<>();
  public final List<Tally> tallies = new ArrayList<>();

  int size() {
    return events.size() + messages.size();
  }

  public void clear() {
    events.clear();
    messages.clear();
    tallies.clear();
  }
}
