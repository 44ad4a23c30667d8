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
 * A leg across a mesh, from corner to corner. An offset is a distance along it.
 *
 * <p>Its cost is that of the line that the agent was sent, whichever corridor that came from. Along
 * a shared side it may use either polygon, and through a vertex it may pass on either side.
 */
public final class MeshCourse implements Course {
  private final MeshLayout layout;
  private final NavMesh mesh;
  private final Track track;
  private final List<Stretch> stretches;

  /** Stretch i runs from offset i to offset i + 1. */
  private final double[] offsets;

  /** The neighbour along whose side a stretch runs, or NONE. */
  private final int[] alongside;

  MeshCourse(MeshLayout layout, Track track) {
    this.layout = layout;
    this.mesh = layout.mesh();
    this.track = track;
    this.stretches = track.stretches();
    offsets = new double[stretches.size() + 1];
    alongside = new int[stretches.size()];
    for (int i = 0; i < stretches.size(); i++) {
      offsets[i + 1] = offsets[i] + track.lengthOf(i);
      alongside[i] = neighbourAlong(i);
    }
  }

  /** Makes a leg again from its {@link #nodes} and {@link #numbers}. */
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
   * The rest from an offset on, as the same line across a mesh that replaces this one; null if it
   * does not lie on that mesh.
   */
  public @Nullable MeshCourse movedTo(MeshLayout fresh, double offset) {
    List<Place> places = new ArrayList<>(List.of(layout.place(trackFrom(offset).from())));
    addPlaces(offset, Double.POSITIVE_INFINITY, places);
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
    return offsets[stretches.size()];
  }

  @Override
  public Course from(double offset) {
    return new MeshCourse(layout, trackFrom(offset));
  }

  private Track trackFrom(double offset) {
    int first = stretchAt(offset);
    double share =
        offsets[first + 1] > offsets[first] ? (offset - offsets[first]) / track.lengthOf(first) : 0;
    Point cut = track.startOf(first).towards(stretches.get(first).end(), share);
    return new Track(cut, stretches.subList(first, stretches.size()));
  }

  @Override
  public Spot last() {
    return track.to();
  }

  @Override
  public double length(double offset) {
    return end() - offset;
  }

  /** An agent within the mesh's tolerance of the line is on it. One as near a corner is at it. */
  @Override
  public double markOf(Spot spot) {
    Point point = Point.of(spot);
    double offset = Double.NaN;
    double nearest = mesh.tolerance();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      Point foot = point.nearestOn(track.startOf(i), stretch.end());
      double distance = point.distanceTo(foot);
      if (distance <= mesh.tolerance() && isOnSameFloor(spot, foot.in(stretch.polygon()))) {
        if (stretch.turns() && point.distanceTo(stretch.end()) <= mesh.tolerance()) {
          offset = offsets[i + 1];
          nearest = 0;
        } else if (distance < nearest) {
          offset = offsets[i] + track.startOf(i).distanceTo(foot);
          nearest = distance;
        }
      }
    }
    return offset;
  }

  private boolean isOnSameFloor(Spot one, Spot other) {
    return mesh.isSameFloor(
        mesh.heightAt(one.node(), Point.of(one)), mesh.heightAt(other.node(), Point.of(other)));
  }

  @Override
  public double cost(Network network, double offset) {
    Floor open = new Terrain(network).open();
    double cost = 0;
    int previous = NONE;
    for (int i = stretchAt(offset); i < stretches.size(); i++) {
      double length = offsets[i + 1] - Math.max(offset, offsets[i]);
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
        // A polygon that is only touched need not be open. An open one joins its neighbours.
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
  public void addPlaces(double offset, double length, List<Place> places) {
    for (int i = stretchAt(offset); i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      if (stretch.turns() && offsets[i + 1] > offset) {
        places.add(layout.place(stretch.end().in(stretch.polygon())));
        if (offsets[i + 1] - offset >= length - mesh.grain()) {
          return;
        }
      }
    }
  }

  /** Also visits the polygons that the rest only touches, since its cost can depend on them. */
  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    Floor whole = Floor.whole(mesh);
    for (int i = stretchAt(offset); i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      whole.around(stretch.end().in(stretch.polygon())).keySet().forEach(visitor);
    }
  }

  /** The first stretch that goes on past an offset, or else the last. */
  private int stretchAt(double offset) {
    int stretch = 0;
    while (stretch + 1 < stretches.size() && offsets[stretch + 1] <= offset) {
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
