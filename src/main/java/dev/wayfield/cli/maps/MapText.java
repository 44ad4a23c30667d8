package dev.wayfield.cli.maps;

import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import java.util.List;

/** Short descriptions of a map's size, goals and overlays, which several commands print. */
public final class MapText {
  private MapText() {}

  public static String size(Layout layout) {
    if (layout instanceof GridLayout && layout.hasSeveralFloors()) {
      return Descriptions.count(layout.floors().size(), "floor");
    }
    if (layout instanceof GridLayout grid) {
      return grid.width() + " x " + grid.height() + " cells";
    }
    return Descriptions.count(
        layout.nodeCount(), layout instanceof GraphLayout ? "node" : "polygon");
  }

  static List<ResolvedEdit> goals(MapViews map) {
    return map.named().values().stream().filter(edit -> edit.op() == Op.GOAL).toList();
  }

  static List<ResolvedEdit> overlays(MapViews map) {
    return map.named().values().stream().filter(edit -> edit.op() != Op.GOAL).toList();
  }
}
