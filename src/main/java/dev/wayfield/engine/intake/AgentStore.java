package dev.wayfield.engine.intake;

import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.IntakeTicket;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored agents of one intake. */
final class AgentStore {
  private static final String PREFIX = "agent/";
  private static final VersionedCodec<IntakeAgent> CODEC = new VersionedCodec<>(new IntakeAgent());

  private final BufferedStore store;

  /** Members of fleets, which are kept however long they are silent. */
  private final Map<String, IntakeAgent> members = new HashMap<>();

  /** The others, from the longest idle to the most recently seen. */
  private final Object2ObjectLinkedOpenHashMap<String, IntakeAgent> byName =
      new Object2ObjectLinkedOpenHashMap<>();

  private final HotGoals goals = new HotGoals();
  private long lastTurn;

  AgentStore(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    snapshot.under(PREFIX, CODEC).entrySet().stream()
        .sorted(Comparator.comparingLong(agent -> agent.getValue().getTurn()))
        .forEachOrdered(
            agent -> {
              put(agent.getKey(), agent.getValue());
              goals.add(agent.getValue().getTrip());
            });
  }

  /** The one way to change an agent's trip. The agent must then be saved or removed. */
  void setTrip(IntakeAgent agent, @Nullable IntakeTicket trip) {
    goals.remove(agent.getTrip());
    agent.setTrip(trip);
    goals.add(trip);
  }

  HotGoals goals() {
    return goals;
  }

  /** The agent, or a blank one that is not kept until it is saved. */
  IntakeAgent get(String name) {
    IntakeAgent agent = byName.getOrDefault(name, members.get(name));
    return agent != null
        ? agent
        : new IntakeAgent(0L, 0L, null, null, List.of(), 0, 0L, null, null);
  }

  /** Stores the agent as seen now, or removes it if it has no position, trip, fleet or lease. */
  void save(String name, IntakeAgent agent, long now) {
    if (agent.getPosition() == null
        && agent.getTrip() == null
        && agent.getFleet() == null
        && agent.getLeases().isEmpty()) {
      remove(name);
      return;
    }
    agent.setSeenAt(now);
    agent.setTurn(lastTurn + 1);
    put(name, agent);
    store.put(PREFIX + name, CODEC.encode(agent));
  }

  private void put(String name, IntakeAgent agent) {
    lastTurn = agent.getTurn();
    if (agent.getFleet() == null) {
      members.remove(name);
      byName.putAndMoveToLast(name, agent);
    } else {
      byName.remove(name);
      members.put(name, agent);
    }
  }

  void remove(String name) {
    IntakeAgent agent = byName.containsKey(name) ? byName.remove(name) : members.remove(name);
    if (agent != null) {
      setTrip(agent, null);
      store.delete(PREFIX + name);
    }
  }

  /** Of those that are in no fleet. */
  @Nullable String longestIdle() {
    return byName.isEmpty() ? null : byName.firstKey();
  }

  int size() {
    return byName.size() + members.size();
  }

  int memberCount() {
    return members.size();
  }
}
