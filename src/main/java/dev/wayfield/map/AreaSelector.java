package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/** Finds the elements of one layout that an area covers. Threads may share it. */
public abstract class AreaSelector {
  private final LocationIndex locations;

  protected AreaSelector(LocationIndex locations) {
    this.locations = locations;
  }

  /**
   * The elements that an edit of this area acts on, sorted.
   *
   * @param strict whether a place or edge that is not on the map is refused, or else skipped
   */
  public final int[] select(Area area, Op op, boolean strict) {
    var covered = new IntArrayList();
    for (Place place : area.getPlaces()) {
      Shapes.check(place);
      int node = locations.locate(place);
      if (node != Layout.OFF_MAP) {
        covered.add(node);
        if (op == Op.GOAL) {
          locations.snapAll(place).forEach(snap -> covered.add(snap.node()));
        }
      } else if (strict) {
        throw new MapException(Shapes.describe(place) + " is not on the map");
      }
    }
    for (EdgeRef edge : area.getEdges()) {
      if (!selectEdges(edge, covered::add) && strict) {
        throw new MapException(
            "the map has no edge from '" + edge.getFrom() + "' to '" + edge.getTo() + "'");
      }
    }
    if (area.getBox() != null) {
      selectBox(Shapes.envelope(area.getBox()), covered::add);
    }
    if (!area.getPolygon().isEmpty()) {
      selectPolygon(Shapes.polygon(area.getPolygon()), covered::add);
    }
    return IntSets.sortedDistinct(affectedBy(op, covered));
  }

  protected abstract void selectBox(Envelope box, IntConsumer elements);

  protected abstract void selectPolygon(Polygon polygon, IntConsumer elements);

  /** Selects the arcs from one node to another. Returns whether there were any. */
  protected boolean selectEdges(EdgeRef edge, IntConsumer elements) {
    return false;
  }

  /** The elements that {@code op} changes when its area covers these. */
  protected IntArrayList affectedBy(Op op, IntArrayList covered) {
    return covered;
  }
}
