package dev.wayfield.local;

import static dev.wayfield.local.LocalPlanner.at;

/** The maps and events that the tests of this package share. */
final class LocalEvents {
  private LocalEvents() {}

  static MapDefinition grid(String... rows) {
    return MapDefinition.newBuilder().setGrid(Grid.newBuilder().setRows(List.of(rows)).setMoves(Moves.FOUR).build()).build();
  }

  /** A planner whose map "m" is a ring: from 0,0 to 3,0 costs 3, or else 7. */
  static LocalPlanner onRing() {
    LocalPlanner planner = LocalPlanner.create();
    planner.loadMap("m", grid("....", ".@@.", "...."));
    return planner;
  }

  static RouteRequest.Builder request(String agent, Place from, Place to) {
    return RouteRequest.newBuilder().setAgent(agent).setMap("m").setFrom(from).setTo(to);
  }

  static Edit.Builder closure(String name, int x, int y) {
    return Edit.newBuilder().setOp(Op.BLOCK).setName(name).setArea(Area.newBuilder().setPlaces(List.of(at(x, y))).build());
  }
}
