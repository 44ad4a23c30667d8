package dev.wayfield.local;

import static dev.wayfield.local.LocalPlanner.at;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.List;

/** The maps and events that the tests of this package share. */
final class LocalEvents {
  private LocalEvents() {}

  static MapDefinition grid(String... rows) {
    return MapDefinition.newBuilder()
        .setGrid(Grid.newBuilder().setRows(List.of(rows)).setMoves(Moves.FOUR).build())
        .build();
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
    return Edit.newBuilder()
        .setOp(Op.BLOCK)
        .setName(name)
        .setArea(Area.newBuilder().setPlaces(List.of(at(x, y))).build());
  }
}
