package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Maps and edits written out by hand. */
public final class TestMaps {
  private TestMaps() {}

  public static MapDefinition grid(Moves moves, List<String> rows) {
    return MapDefinition.newBuilder().setGrid(new Grid(rows, moves, List.of(), null)).build();
  }

  public static MapDefinition graph(List<Node> nodes, List<Edge> edges) {
    return MapDefinition.newBuilder()
        .setGraph(new Graph(nodes, edges, false, List.of(), null))
        .build();
  }

  public static LiveMap live(MapDefinition definition) {
    return new LiveMap(Layouts.of(definition));
  }

  public static LiveMap drawn(String... rows) {
    return live(grid(Moves.OCTILE, List.of(rows)));
  }

  public static LiveMap openGround(Moves moves, int width, int height) {
    return live(grid(moves, Collections.nCopies(height, ".".repeat(width))));
  }

  /** One corridor that winds to and fro from the top left. Each lane has a row of wall below. */
  public static LiveMap serpentine(int width, int lanes) {
    List<String> rows = new ArrayList<>();
    for (int lane = 0; lane < lanes; lane++) {
      rows.add(".".repeat(width));
      rows.add(lane % 2 == 0 ? "@".repeat(width - 1) + "." : "." + "@".repeat(width - 1));
    }
    return live(grid(Moves.OCTILE, rows));
  }

  public static int cell(LiveMap map, int x, int y) {
    return ((GridLayout) map.layout()).node(x, y);
  }

  public static Area box(double x0, double y0, double x1, double y1) {
    return new Area(List.of(), new Box(x0, y0, x1, y1), List.of(), List.of(), null, null);
  }

  public static Area places(List<Place> places) {
    return new Area(places, null, List.of(), List.of(), null, null);
  }

  public static void block(LiveMap map, Area area) {
    map.edit(List.of(Edit.newBuilder().setOp(Op.BLOCK).setArea(area).build()), 1);
  }

  public static void open(LiveMap map, Area area) {
    map.edit(List.of(Edit.newBuilder().setOp(Op.OPEN).setArea(area).build()), 1);
  }

  public static void cost(LiveMap map, Area area, double factor) {
    map.edit(List.of(Edit.newBuilder().setOp(Op.COST).setArea(area).setFactor(factor).build()), 1);
  }
}
