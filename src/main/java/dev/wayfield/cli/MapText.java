package dev.wayfield.cli;

import dev.wayfield.events.Op;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.GraphLayout;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** How {@code map list} and {@code map show} word a map. */
final class MapText {
  private MapText() {}

  static String kind(Layout layout) {
    return layout instanceof GridLayout ? "grid" : layout instanceof GraphLayout ? "graph" : "mesh";
  }

  static String size(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return grid.width() + " x " + grid.height() + " cells";
    }
    return layout.nodeCount() + (layout instanceof GraphLayout ? " nodes" : " polygons");
  }

  static List<CheckedEdit> goals(LiveMap map) {
    return map.named().values().stream().filter(edit -> edit.op() == Op.GOAL).toList();
  }

  static List<CheckedEdit> overlays(LiveMap map) {
    return map.named().values().stream().filter(edit -> edit.op() != Op.GOAL).toList();
  }

  /** Anyone who can produce may name a map, so no name gets to steer the terminal. */
  static String printable(String name) {
    return name.chars().anyMatch(Character::isISOControl)
        ? StringEscapeUtils.escapeJava(name)
        : name;
  }
}
