package dev.wayfield.routing.search.mesh;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A leg across a mesh, from corner to corner. An offset is a distance along it.
 *
 * <p>It holds points, and the polygons of the definition that they are in. So it stays valid
 * however those are cut. Its cost is that of the line that the agent was sent, whichever corridor
 * that came from.
 */
public final class MeshLeg implements Leg {
  private final MeshLayout layout;
  private final @Nullable MeshLine found;

  /** These two are of the definition, while the two above may be of a cut mesh. */
  private final NavMesh mesh;

  private final MeshLine line;
  private final List<Stretch> stretches;

  /** Stretch i runs from offset i to offset i + 1. */
  private final double[] offsets;

  /** The leg along a line that a search has found across the nodes of a layout. */
  MeshLeg(MeshLayout layout, MeshLine found) {
    this(layout, found, SlopeChanges.mark(layout.uncut().mesh(), found.uncut(layout.cuts())));
  }

  private MeshLeg(MeshLayout layout, @Nullable MeshLine found, MeshLine line) {
    this.layout = layout;
    this.found = found;
    this.mesh = layout.uncut().mesh();
    this.line = line;
    this.stretches = line.stretches();
    offsets = new double[stretches.size() + 1];
    for (int i = 0; i < stretches.size(); i++) {
      offsets[i + 1] = offsets[i] + line.lengthOf(i);
    }
  }

  /** Makes a leg again from its {@link #nodes} and {@link #numbers}. */
  public static MeshLeg restore(MeshLayout layout, int[] nodes, double[] numbers) {
    List<Stretch> stretches = new ArrayList<>(nodes.length);
    for (int i = 0; i < nodes.length; i++) {
      Point2 end = new Point2(numbers[3 * i + 2], numbers[3 * i + 3]);
      stretches.add(new Stretch(nodes[i], end, numbers[3 * i + 4] != 0));
    }
    return new MeshLeg(layout, null, new MeshLine(new Point2(numbers[0], numbers[1]), stretches));
  }

  /** The line as it was found, across the nodes of its layout. A restored leg has none. */
  MeshLine line() {
    return requireNonNull(found);
  }

  /**
   * The rest from an offset on, as the same line across a mesh that replaces this one; null if it
   * does not lie on that mesh.
   */
  public @Nullable MeshLeg movedTo(MeshLayout fresh, double offset) {
    List<Place> places = new ArrayList<>(List.of(layout.place(lineFrom(offset).from())));
    addPlaces(offset, Double.POSITIVE_INFINITY, places);
    return MeshRouter.through(fresh, places);
  }

  @Override
  public int[] nodes() {
    return line.corridor().toIntArray();
  }

  /** The start's x and y; then for each stretch its end's x and y, and 1 if that is a corner. */
  @Override
  public double[] numbers() {
    DoubleArrayList numbers = DoubleArrayList.of(line.start().x(), line.start().y());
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
  public Leg from(double offset) {
    return new MeshLeg(layout, null, lineFrom(offset));
  }

  private MeshLine lineFrom(double offset) {
    int first = stretchAt(offset);
    double share =
        offsets[first + 1] > offsets[first] ? (offset - offsets[first]) / line.lengthOf(first) : 0;
    Point2 cut = line.startOf(first).towards(stretches.get(first).end(), share);
    return new MeshLine(cut, stretches.subList(first, stretches.size()));
  }

  @Override
  public Snap last() {
    return found != null ? found.to() : layout.pieceAt(line.to().node(), line.end());
  }

  @Override
  public double length(double offset) {
    return end() - offset;
  }

  /** An agent within the mesh's tolerance of the line is on it. One as near a corner is at it. */
  @Override
  public double offsetOf(Snap snap) {
    Point2 point = Point2.of(snap);
    double offset = Double.NaN;
    double nearest = mesh.tolerance();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      Point2 foot = point.nearestOn(line.startOf(i), stretch.end());
      double distance = point.distanceTo(foot);
      if (distance <= mesh.tolerance() && isOnSameFloor(snap, foot.in(stretch.polygon()))) {
        if (stretch.turns() && point.distanceTo(stretch.end()) <= mesh.tolerance()) {
          offset = offsets[i + 1];
          nearest = 0;
        } else if (distance < nearest) {
          offset = offsets[i] + line.startOf(i).distanceTo(foot);
          nearest = distance;
        }
      }
    }
    return offset;
  }

  private boolean isOnSameFloor(Snap one, Snap other) {
    return mesh.isSameFloor(
        layout.mesh().heightAt(one.node(), Point2.of(one)),
        mesh.heightAt(other.node(), Point2.of(other)));
  }

  @Override
  public double cost(Network network, double offset) {
    var cost = new LineCost(network);
    for (int i = stretchAt(offset); i < stretches.size(); i++) {
      double length = offsets[i + 1] - Math.max(offset, offsets[i]);
      if (!cost.add(stretches.get(i).polygon(), line.startOf(i), stretches.get(i).end(), length)) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return cost.total(line.to().node(), line.end());
  }

  @Override
  public void addPlaces(double offset, double length, List<Place> places) {
    for (int i = stretchAt(offset); i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      // An offset that a leg with links has passed on may fall just short of its corner.
      double slack = i + 1 < stretches.size() ? mesh.epsilon() : 0;
      if (stretch.turns() && offsets[i + 1] > offset + slack) {
        places.add(layout.place(stretch.end().in(stretch.polygon())));
        if (offsets[i + 1] - offset >= length - mesh.epsilon()) {
          return;
        }
      }
    }
  }

  /**
   * Visits polygons of the definition, also those that the rest only touches: its cost can depend
   * on them.
   */
  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    PolygonFilter whole = PolygonFilter.whole(mesh);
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

  @Override
  public int vertexCount() {
    return offsets.length;
  }

  @Override
  public double x(int vertex) {
    return vertex(vertex).x();
  }

  @Override
  public double y(int vertex) {
    return vertex(vertex).y();
  }

  private Point2 vertex(int index) {
    return index == 0 ? line.start() : stretches.get(index - 1).end();
  }

  @Override
  public int vertexAt(double offset) {
    return stretchAt(offset);
  }

  @Override
  public double offsetAt(int segment, double fraction, LocalPlane plane) {
    return fraction == 1
        ? offsets[segment + 1]
        : offsets[segment] + fraction * line.lengthOf(segment);
  }

  @Override
  public Snap pointAt(double offset) {
    MeshLine rest = lineFrom(offset);
    return layout.pieceAt(rest.from().node(), rest.start());
  }
}
