package dev.wayfield.tools.sim;

import java.util.List;

/** What a simulated fleet does. Each runs on any kind of map, but a building needs floors. */
public enum SimulationScenario {
  /** Robots fetch from shelves and deliver to named docks, while aisles close for a while. */
  WAREHOUSE(MapGenerator.WAREHOUSE, "robot"),
  /** A crowd chases one player, who is faster. Whoever catches up starts again elsewhere. */
  CHASE(MapGenerator.ROOMS, "chaser"),
  /** Vehicles drive between popular places, through passing jams and closed roads. */
  TRAFFIC(MapGenerator.TOWN, "vehicle"),
  /** Carts and robot dogs share an elevator that fails now and then. Only dogs climb the stairs. */
  BUILDING(MapGenerator.BUILDING, "cart", "dog");

  private final MapGenerator usualMap;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> agentKinds;

  SimulationScenario(MapGenerator usualMap, String... agentKinds) {
    this.usualMap = usualMap;
    this.agentKinds = List.of(agentKinds);
  }

  public MapGenerator usualMap() {
    return usualMap;
  }

  /** The kinds take turns, from agent 1 on. */
  String agentKind(int number) {
    return agentKinds.get((number - 1) % agentKinds.size());
  }
}
