package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import java.util.List;

/** Finds what a LINK edit joins on one layout. */
final class LinkResolver {
  private static final int UNITS_PER_COST = 1000;
  private static final double MAX_COST = 1e13;

  private LinkResolver() {}

  /**
   * The link's one or two directions.
   *
   * @param strict whether a link that does not lie on the map is refused, or else has none
   */
  static List<Link> directions(Layout layout, Edit edit, boolean strict) {
    if (!(edit.getCost() >= 0 && edit.getCost() <= MAX_COST)) {
      throw new MapException("the link costs " + edit.getCost() + ", outside 0 to " + MAX_COST);
    }
    int from = end(layout, requireNonNull(edit.getFrom()), strict);
    int to = end(layout, requireNonNull(edit.getTo()), strict);
    if (strict && from == to) {
      throw new MapException("both ends of the link are at " + Shapes.describe(layout.place(from)));
    }
    if (from == to || from == Layout.OFF_MAP || to == Layout.OFF_MAP) {
      return List.of();
    }
    double cost = Math.rint(edit.getCost() * UNITS_PER_COST) / UNITS_PER_COST;
    long weight = Math.max(1, Math.round(layout.weightOf(cost)));
    var link =
        new Link(
            requireNonNull(edit.getName()), layout.centre(from), layout.centre(to), cost, weight);
    return edit.getOneWay() ? List.of(link) : List.of(link, link.reversed());
  }

  /** An end is found as a place in an area is. */
  private static int end(Layout layout, Place place, boolean strict) {
    Area area = Area.newBuilder().setPlaces(List.of(place)).build();
    int[] nodes =
        layout
            .areas()
            .select(strict ? area : layout.areas().withoutFarPlaces(area), Op.LINK, strict);
    return nodes.length == 0 ? Layout.OFF_MAP : nodes[0];
  }
}
