package dev.wayfield.cli;

import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Words;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.GraphLayout;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import java.util.List;

/** Short descriptions of a map's size, goals and overlays, which several commands print. */
final class MapText {
  private MapText() {}

  static String size(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return grid.width() + " x " + grid.height() + " cells";
    }
    return Words.count(layout.nodeCount(), layout instanceof GraphLayout ? "node" : "polygon");
  }

  static List<CheckedEdit> goals(LiveMap map) {
    return map.named().values().stream().filter(edit -> edit.op() == Op.GOAL).toList();
  }

  static List<CheckedEdit> overlays(LiveMap map) {
    return map.named().values().stream().filter(edit -> edit.op() != Op.GOAL).toList();
  }
}
