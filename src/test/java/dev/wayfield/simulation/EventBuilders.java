package dev.wayfield.simulation;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Settings;
import java.util.List;

/** Short ways to write events. */
final class EventBuilders {
  private EventBuilders() {}

  static Place at(double x, double y) {
    return Places.at(x, y);
  }

  static Place node(String id) {
    return Places.node(id);
  }

  static Area places(Place... places) {
    return new Area(List.of(places), null, List.of(), List.of(), null, null);
  }

  static Edit edit(Op op, String name, Area area) {
    return Edit.newBuilder().setOp(op).setArea(area).setName(name).build();
  }

  static MapDefinition grid(Moves moves, List<String> rows) {
    return MapDefinition.newBuilder().setGrid(new Grid(rows, moves, List.of(), null)).build();
  }

  static MapChange define(String map, MapDefinition definition) {
    return MapChange.newBuilder().setMap(map).setDefine(definition).build();
  }

  static MapChange change(String map, Edit... edits) {
    return MapChange.newBuilder().setMap(map).setEdits(List.of(edits)).build();
  }

  static AgentPosition position(String agent, String map, Place at) {
    return Positions.of(agent, map, at, null, false);
  }

  static AgentPosition gone(String agent) {
    return Positions.of(agent, null, null, null, true);
  }

  /** An event that only moves the clock. */
  static AgentPosition clock(long time) {
    return Positions.of("clock", null, null, time, true);
  }

  static RouteRequest.Builder request(String agent, String map) {
    return RouteRequest.newBuilder().setAgent(agent).setMap(map);
  }

  static Settings settings(long tableBudgetBytes, long workPerEntry) {
    return Settings.newBuilder()
        .setTableBudgetBytes(tableBudgetBytes)
        .setWorkPerEntry(workPerEntry)
        .build();
  }

  static Settings defaultSettings() {
    return Settings.newBuilder().build();
  }
}
