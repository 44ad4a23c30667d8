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
import dev.wayfield.map.Snap;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    Snap from = end(layout, requireNonNull(edit.getFrom()), strict);
    Snap to = end(layout, requireNonNull(edit.getTo()), strict);
    if (from == null || to == null) {
      return List.of();
    }
    if (layout.isSamePoint(from, to)) {
      if (strict) {
        throw new MapException(
            "both ends of the link are at " + Shapes.describe(layout.place(from)));
      }
      return List.of();
    }
    double cost = Math.rint(edit.getCost() * UNITS_PER_COST) / UNITS_PER_COST;
    Link link = Link.on(layout, requireNonNull(edit.getName()), from, to, cost);
    return edit.getOneWay() ? List.of(link) : List.of(link, link.reversed());
  }

  /** An end is found as a place in an area is, but on a mesh it keeps its exact point. */
  private static @Nullable Snap end(Layout layout, Place place, boolean strict) {
    Area area = Area.newBuilder().setPlaces(List.of(place)).build();
    int[] nodes =
        layout
            .areas()
            .select(strict ? area : layout.areas().withoutFarPlaces(area), Op.LINK, strict);
    return nodes.length == 0 ? null : layout.locations().snapToNode(nodes[0], place);
  }
}
