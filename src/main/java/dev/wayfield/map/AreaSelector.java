package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RecordCopies;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/** Finds the elements of one layout that an area covers. Threads may share it. */
public abstract class AreaSelector {
  private final LocationIndex locations;
  private final Layout layout;

  protected AreaSelector(LocationIndex locations) {
    this.locations = locations;
    this.layout = locations.layout;
  }

  /**
   * The elements that an edit of this area acts on, sorted.
   *
   * @param strict whether a place or edge that is not on the map is refused, or else skipped
   */
  public final int[] select(Area area, Op op, boolean strict) {
    var covered = new IntArrayList();
    for (Place listed : area.getPlaces()) {
      Shapes.check(listed);
      Place place = Floors.orOn(listed, area.getFloor());
      boolean onFloor =
          place.getNode() != null || hasFloor("a place with x and y", place.getFloor(), strict);
      int node = onFloor ? locations.locateAccepted(place) : Layout.OFF_MAP;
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
        throw new MapException("the map has no " + Descriptions.edge(edge));
      }
    }
    Shapes.checkCornerFloors(area);
    String floor = area.getFloor();
    if (area.getBox() != null && hasFloor("an area with a box", floor, strict)) {
      selectBox(Shapes.envelope(area.getBox()), floor, covered::add);
    }
    if (!area.getPolygon().isEmpty() && hasFloor("an area with a polygon", floor, strict)) {
      selectPolygon(Shapes.polygon(area.getPolygon()), floor, covered::add);
    }
    return IntSets.sortedDistinct(affectedBy(op, covered));
  }

  /** The elements that a one-way area acts on, sorted. See {@link #select}. */
  public int[] selectOneWay(Area area, OneWay oneWay, boolean strict) {
    return select(area, Op.ONE_WAY, strict);
  }

  /** Whether the map has a floor. If {@code strict}, it refuses the area instead of saying no. */
  protected final boolean hasFloor(String what, @Nullable String floor, boolean strict) {
    boolean known = floor == null ? !layout.hasSeveralFloors() : layout.floors().contains(floor);
    if (!known && strict) {
      throw new MapException(
          floor == null ? Floors.needed(what, layout) : Floors.unknown(floor, layout));
    }
    return known;
  }

  /** Refuses an area with a place that is too far from every node of a graph to stand for one. */
  public final void checkNear(Area area) {
    for (Place place : area.getPlaces()) {
      if (isFar(place, area)) {
        throw new MapException(Shapes.describe(place) + " is not on the map: no node is near it");
      }
    }
  }

  /** The area without such places, for a map that has replaced the one that it was made for. */
  public final Area withoutFarPlaces(Area area) {
    List<Place> near = area.getPlaces().stream().filter(place -> !isFar(place, area)).toList();
    return near.size() == area.getPlaces().size()
        ? area
        : Area.newBuilder(area).setPlaces(near).build();
  }

  /** The area without the listed edges that the map lacks. */
  public final Area withoutMissingEdges(Area area) {
    List<EdgeRef> present =
        area.getEdges().stream().filter(edge -> selectEdges(edge, element -> {})).toList();
    Area kept = RecordCopies.shallowCopy(area, new Area());
    kept.setEdges(present);
    return kept;
  }

  private boolean isFar(Place listed, Area area) {
    Place place = Floors.orOn(listed, area.getFloor());
    return locations.locate(place) == Layout.OFF_MAP
        && locations.locateAccepted(place) != Layout.OFF_MAP;
  }

  /** The floor is one of the map's, or null if it has at most one. */
  protected abstract void selectBox(Envelope box, @Nullable String floor, IntConsumer elements);

  protected abstract void selectPolygon(
      Polygon polygon, @Nullable String floor, IntConsumer elements);

  /** Selects the arcs from one node to another. Returns whether there were any. */
  protected boolean selectEdges(EdgeRef edge, IntConsumer elements) {
    return false;
  }

  /** The elements that {@code op} changes when its area covers these. */
  protected IntArrayList affectedBy(Op op, IntArrayList covered) {
    return covered;
  }
}
