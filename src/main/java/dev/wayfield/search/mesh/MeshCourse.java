package dev.wayfield.search.mesh;

import static dev.wayfield.map.mesh.NavMesh.NONE;

import dev.wayfield.events.Place;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.Course;
import dev.wayfield.search.mesh.Track.Stretch;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A route across a mesh, from corner to corner. A mark is a distance along it.
 *
 * <p>It is judged as the line that the agent was given, whatever corridor it came from. Along a
 * shared side it may use either polygon, and through a vertex it may pass on either hand.
 */
public final class MeshCourse implements Course {
  private final MeshLayout layout;
  private final NavMesh mesh;
  private final Track track;
  private final List<Stretch> stretches;

  /** Stretch i runs from mark i to mark i + 1. */
  private final double[] marks;

  /** The neighbour along whose side a stretch runs, or NONE. */
  private final int[] alongside;

  MeshCourse(MeshLayout layout, Track track) {
    this.layout = layout;
    this.mesh = layout.mesh();
    this.track = track;
    this.stretches = track.stretches();
    marks = new double[stretches.size() + 1];
    alongside = new int[stretches.size()];
    for (int i = 0; i < stretches.size(); i++) {
      marks[i + 1] = marks[i] + track.lengthOf(i);
      alongside[i] = neighbourAlong(i);
    }
  }

  /** Makes a course again from its {@link #nodes} and {@link #numbers}. */
  public static MeshCourse restore(MeshLayout layout, int[] nodes, double[] numbers) {
    List<Stretch> stretches = new ArrayList<>(nodes.length);
    for (int i = 0; i < nodes.length; i++) {
      Point end = new Point(numbers[3 * i + 2], numbers[3 * i + 3]);
      stretches.add(new Stretch(nodes[i], end, numbers[3 * i + 4] != 0));
    }
    return new MeshCourse(layout, new Track(new Point(numbers[0], numbers[1]), stretches));
  }

  Track track() {
    return track;
  }

  /**
   * The rest from a mark on, as the same line across a mesh that replaces this one; null if it does
   * not lie on that mesh.
   */
  public @Nullable MeshCourse movedTo(MeshLayout fresh, double mark) {
    List<Place> places = new ArrayList<>(List.of(layout.place(trackFrom(mark).from())));
    addPlaces(mark, Double.POSITIVE_INFINITY, places);
    return MeshRoutes.through(fresh, places);
  }

  @Override
  public int[] nodes() {
    return track.corridor().toIntArray();
  }

  /** The start's x and y; then for each stretch its end's x and y, and 1 if that is a corner. */
  @Override
  public double[] numbers() {
    DoubleArrayList numbers = DoubleArrayList.of(track.start().x(), track.start().y());
    for (Stretch stretch : stretches) {
      numbers.add(stretch.end().x());
      numbers.add(stretch.end().y());
      numbers.add(stretch.turns() ? 1 : 0);
    }
    return numbers.toDoubleArray();
  }

  @Override
  public double end() {
    return marks[stretches.size()];
  }

  @Override
  public Course from(double mark) {
    return new MeshCourse(layout, trackFrom(mark));
  }

  private Track trackFrom(double mark) {
    int first = stretchAt(mark);
    double share =
        marks[first + 1] > marks[first] ? (mark - marks[first]) / track.lengthOf(first) : 0;
    Point cut = track.startOf(first).towards(stretches.get(first).end(), share);
    return new Track(cut, stretches.subList(first, stretches.size()));
  }

  @Override
  public Spot last() {
    return track.to();
  }

  @Override
  public double length(double mark) {
    return end() - mark;
  }

  /** An agent within the mesh's tolerance of the line is on it, and so it is at a corner. */
  @Override
  public double markOf(Spot spot) {
    Point point = Point.of(spot);
    double mark = Double.NaN;
    double nearest = mesh.tolerance();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      Point foot = point.nearestOn(track.startOf(i), stretch.end());
      double distance = point.distanceTo(foot);
      if (distance <= mesh.tolerance() && isOnSameFloor(spot, foot.in(stretch.polygon()))) {
        if (stretch.turns() && point.distanceTo(stretch.end()) <= mesh.tolerance()) {
          mark = marks[i + 1];
          nearest = 0;
        } else if (distance < nearest) {
          mark = marks[i] + track.startOf(i).distanceTo(foot);
          nearest = distance;
        }
      }
    }
    return mark;
  }

  private boolean isOnSameFloor(Spot one, Spot other) {
    return mesh.isSameFloor(
        mesh.heightAt(one.node(), Point.of(one)), mesh.heightAt(other.node(), Point.of(other)));
  }

  @Override
  public double cost(Network network, double mark) {
    Floor open = new Terrain(network).open();
    double cost = 0;
    int previous = NONE;
    for (int i = stretchAt(mark); i < stretches.size(); i++) {
      double length = marks[i + 1] - Math.max(mark, marks[i]);
      int polygon = cheapestOpen(network, stretches.get(i).polygon(), alongside[i]);
      boolean entered =
          polygon != NONE && (previous == NONE || open.joins(previous, polygon, track.startOf(i)));
      if (length > mesh.grain()) {
        if (!entered) {
          return Double.POSITIVE_INFINITY;
        }
        cost += length * network.factor(polygon) / Factors.ONE;
        previous = polygon;
      } else if (entered && previous != NONE) {
        // A polygon that is only touched need not be open, but if it is, it carries the way on.
        previous = polygon;
      }
    }
    boolean endsInTheOpen =
        previous != NONE
            || Floor.whole(mesh).around(last()).keySet().intStream().anyMatch(network::isOpen);
    return endsInTheOpen ? cost : Double.POSITIVE_INFINITY;
  }

  private static int cheapestOpen(Network network, int polygon, int neighbour) {
    if (neighbour == NONE || !network.isOpen(neighbour)) {
      return network.isOpen(polygon) ? polygon : NONE;
    }
    return network.isOpen(polygon) && network.factor(polygon) <= network.factor(neighbour)
        ? polygon
        : neighbour;
  }

  @Override
  public void addPlaces(double mark, double length, List<Place> places) {
    for (int i = stretchAt(mark); i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      if (stretch.turns() && marks[i + 1] > mark) {
        places.add(layout.place(stretch.end().in(stretch.polygon())));
        if (marks[i + 1] - mark >= length - mesh.grain()) {
          return;
        }
      }
    }
  }

  /** Also visits the polygons that the rest only touches, since its cost can depend on them. */
  @Override
  public void forEachNode(double mark, IntConsumer visitor) {
    Floor whole = Floor.whole(mesh);
    for (int i = stretchAt(mark); i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      whole.around(stretch.end().in(stretch.polygon())).keySet().forEach(visitor);
    }
  }

  /** The first stretch that goes on past a mark, or else the last. */
  private int stretchAt(double mark) {
    int stretch = 0;
    while (stretch + 1 < stretches.size() && marks[stretch + 1] <= mark) {
      stretch++;
    }
    return stretch;
  }

  private int neighbourAlong(int stretch) {
    int polygon = stretches.get(stretch).polygon();
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      if (mesh.isOnSide(side, track.startOf(stretch))
          && mesh.isOnSide(side, stretches.get(stretch).end())) {
        return mesh.neighbour(side);
      }
    }
    return NONE;
  }
}
