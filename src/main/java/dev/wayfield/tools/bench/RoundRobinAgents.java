package dev.wayfield.tools.bench;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Positions;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Agents that report round-robin, so a position's number determines its agent and its place. Each
 * agent walks its route, and starts again just before it would arrive.
 */
final class RoundRobinAgents {
  private static final String SEPARATOR = "-";

  private final String map;
  private final String namePrefix;
  private final List<String> names;
  private final List<List<Place>> walks;

  /** The agents are named for the map. */
  RoundRobinAgents(String map, List<List<Place>> walks) {
    this.map = map;
    this.namePrefix = map + SEPARATOR;
    this.names = IntStream.range(0, walks.size()).mapToObj(agent -> name(map, agent)).toList();
    this.walks = walks;
  }

  static String name(String map, int agent) {
    return map + SEPARATOR + agent;
  }

  int size() {
    return names.size();
  }

  /** The position with this number, counted from 0 over the whole fleet. */
  AgentPosition position(long number, long time) {
    int agent = (int) (number % size());
    List<Place> walk = walks.get(agent);
    Place at = walk.get((int) (number / size() % walk.size()));
    return Positions.of(names.get(agent), map, at, time, false);
  }

  /** The number of an agent's position, where {@code turn} counts that agent's positions from 0. */
  long number(int agent, long turn) {
    return turn * size() + agent;
  }

  /** The index of the agent with this name, or -1 if it is not in this fleet. */
  int agent(String name) {
    return name.startsWith(namePrefix)
        ? Integer.parseInt(name, namePrefix.length(), name.length(), 10)
        : -1;
  }
}
