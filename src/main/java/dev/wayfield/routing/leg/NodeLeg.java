package dev.wayfield.routing.leg;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A leg that lists every cell of a grid. An offset is an index into them. */
public final class NodeLeg implements Leg {
  private final Layout layout;
  private final int[] path;
  private @Nullable KnownLength known;

  public NodeLeg(Layout layout, int[] path) {
    this.layout = layout;
    this.path = path;
  }

  @Override
  public double end() {
    return path.length - 1;
  }

  @Override
  public double offsetOf(Snap snap) {
    return offsetOf(snap, 0);
  }

  /** Takes the first pass from the agent's last cell on, or else the latest one before that. */
  @Override
  public double offsetOf(Snap snap, double last) {
    int index = ArrayUtils.indexOf(path, snap.node(), (int) last);
    index = index < 0 ? ArrayUtils.lastIndexOf(path, snap.node(), (int) last) : index;
    return index < 0 ? Double.NaN : index;
  }

  @Override
  public Leg from(double offset) {
    return new NodeLeg(layout, ArrayUtils.subarray(path, (int) offset, path.length));
  }

  @Override
  public Snap last() {
    return layout.centre(path[path.length - 1]);
  }

  @Override
  public double cost(Network network, double offset) {
    if (!(network instanceof GridNetwork cells)) {
      return network.cost(network.weight(path, (int) offset));
    }
    GridNetwork.PathWeight weight = cells.weigh(path, (int) offset);
    if (weight.total() < Network.NO_WAY) {
      known = new KnownLength(network, offset, cells.layout().lengthOf(weight.ofSteps(), path[0]));
    }
    return network.cost(weight.total());
  }

  @Override
  public double length(double offset) {
    double length = 0;
    for (int i = (int) offset + 1; i < path.length; i++) {
      length += layout.stepLength(path[i - 1], path[i]);
    }
    return length;
  }

  @Override
  public double length(Network network, double offset) {
    if (known != null && known.isOf(network, offset)) {
      return known.length();
    }
    var grid = (GridLayout) layout;
    long ofSteps = 0;
    for (int i = (int) offset + 1; i < path.length; i++) {
      ofSteps += GridMoves.weight(grid.direction(path[i] - path[i - 1]));
    }
    return grid.lengthOf(ofSteps, path[0]);
  }

  @Override
  public boolean listsEveryNode() {
    return true;
  }

  @Override
  public int nodeAt(double offset) {
    return path[(int) offset];
  }

  @Override
  public void addPlaces(double offset, double length, List<Place> places) {
    double left = length;
    for (int i = (int) offset + 1; i < path.length; i++) {
      places.add(layout.place(path[i]));
      if (Double.isFinite(left)) {
        left -= layout.stepLength(path[i - 1], path[i]);
        if (left <= 1e-9 * length) {
          return;
        }
      }
    }
  }

  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    for (int i = (int) offset; i < path.length; i++) {
      visitor.accept(path[i]);
    }
  }

  @Override
  public int[] nodes() {
    return path;
  }

  @Override
  public double[] numbers() {
    return ArrayUtils.EMPTY_DOUBLE_ARRAY;
  }

  @Override
  public int vertexCount() {
    return path.length;
  }

  @Override
  public double x(int vertex) {
    return layout.x(path[vertex]);
  }

  @Override
  public double y(int vertex) {
    return layout.y(path[vertex]);
  }

  @Override
  public int vertexAt(double offset) {
    return (int) offset;
  }

  @Override
  public double offsetAt(int segment, double fraction, LocalPlane plane) {
    return fraction < 0.5 ? segment : segment + 1;
  }

  @Override
  public Snap pointAt(double offset) {
    return layout.centre(path[(int) offset]);
  }
}
