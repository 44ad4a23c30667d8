package dev.wayfield.engine.intake;

import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored agents of one intake, ordered from the longest idle to the most recently seen. */
final class AgentStore {
  private static final String PREFIX = "agent/";
  private static final VersionedCodec<IntakeAgent> CODEC = new VersionedCodec<>(new IntakeAgent());

  private final BufferedStore store;
  private final Object2ObjectLinkedOpenHashMap<String, IntakeAgent> byName =
      new Object2ObjectLinkedOpenHashMap<>();
  private long lastTurn;

  AgentStore(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    snapshot.under(PREFIX, CODEC).entrySet().stream()
        .sorted(Comparator.comparingLong(agent -> agent.getValue().getTurn()))
        .forEachOrdered(agent -> byName.put(agent.getKey(), agent.getValue()));
    lastTurn = byName.isEmpty() ? 0 : get(byName.lastKey()).getTurn();
  }

  /** The agent, or a blank one that is not kept until it is saved. */
  IntakeAgent get(String name) {
    IntakeAgent agent = byName.get(name);
    return agent != null ? agent : new IntakeAgent(0L, 0L, null, null, List.of(), 0, 0L);
  }

  /** Stores the agent as seen now, or removes it if it has no position, trip or lease. */
  void save(String name, IntakeAgent agent, long now) {
    if (agent.getPosition() == null && agent.getTrip() == null && agent.getLeases().isEmpty()) {
      remove(name);
      return;
    }
    agent.setSeenAt(now);
    agent.setTurn(++lastTurn);
    byName.putAndMoveToLast(name, agent);
    store.put(PREFIX + name, CODEC.encode(agent));
  }

  void remove(String name) {
    if (byName.remove(name) != null) {
      store.delete(PREFIX + name);
    }
  }

  @Nullable String longestIdle() {
    return byName.isEmpty() ? null : byName.firstKey();
  }

  int size() {
    return byName.size();
  }
}
