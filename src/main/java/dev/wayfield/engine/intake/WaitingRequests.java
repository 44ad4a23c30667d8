package dev.wayfield.engine.intake;

import dev.wayfield.events.internal.IntakeTicket;
import dev.wayfield.events.internal.IntakeWait;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The stored one-off requests that wait for their agent's first position, oldest first. */
final class WaitingRequests {
  private static final String PREFIX = "wait/";
  private static final VersionedCodec<IntakeWait> CODEC = new VersionedCodec<>(new IntakeWait());

  private final BufferedStore store;
  private final NavigableMap<Long, IntakeWait> byTicket = new TreeMap<>();
  private final Map<String, NavigableMap<Long, IntakeWait>> byAgent = new HashMap<>();

  WaitingRequests(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    snapshot.under(PREFIX, CODEC).values().forEach(this::index);
  }

  void add(IntakeWait wait) {
    index(wait);
    store.put(PREFIX + wait.getTicket().getNumber(), CODEC.encode(wait));
  }

  /** Removes and returns the agent's waiting requests. */
  List<IntakeTicket> take(String agent) {
    NavigableMap<Long, IntakeWait> waits = byAgent.get(agent);
    if (waits == null) {
      return List.of();
    }
    List<IntakeTicket> tickets = new ArrayList<>();
    for (IntakeWait wait : List.copyOf(waits.values())) {
      remove(wait);
      tickets.add(wait.getTicket());
    }
    return tickets;
  }

  /** Drops the oldest wait if its time is up, and says whether it did. */
  boolean dropOneExpired(long now) {
    Map.Entry<Long, IntakeWait> oldest = byTicket.firstEntry();
    if (oldest == null || oldest.getValue().getUntil() > now) {
      return false;
    }
    remove(oldest.getValue());
    return true;
  }

  int size() {
    return byTicket.size();
  }

  private void index(IntakeWait wait) {
    long number = wait.getTicket().getNumber();
    byTicket.put(number, wait);
    byAgent.computeIfAbsent(wait.getAgent(), agent -> new TreeMap<>()).put(number, wait);
  }

  private void remove(IntakeWait wait) {
    long number = wait.getTicket().getNumber();
    byTicket.remove(number);
    byAgent.computeIfPresent(
        wait.getAgent(),
        (agent, waits) -> {
          waits.remove(number);
          return waits.isEmpty() ? null : waits;
        });
    store.delete(PREFIX + number);
  }
}
