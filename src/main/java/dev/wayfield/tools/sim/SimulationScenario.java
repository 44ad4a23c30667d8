package dev.wayfield.tools.sim;

/** What a simulated fleet does. Each runs on any kind of map. */
public enum SimulationScenario {
  /** Robots fetch from shelves and deliver to named docks, while aisles close for a while. */
  WAREHOUSE(MapGenerator.WAREHOUSE, "robot"),
  /** A crowd chases one player, who is faster. Whoever catches up starts again elsewhere. */
  CHASE(MapGenerator.ROOMS, "chaser"),
  /** Vehicles drive between popular places, through passing jams and closed roads. */
  TRAFFIC(MapGenerator.TOWN, "vehicle");

  private final MapGenerator usualMap;
  private final String agentKind;

  SimulationScenario(MapGenerator usualMap, String agentKind) {
    this.usualMap = usualMap;
    this.agentKind = agentKind;
  }

  public MapGenerator usualMap() {
    return usualMap;
  }

  String agentKind() {
    return agentKind;
  }
}
