package dev.wayfield.map;

import dev.wayfield.events.Place;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the nodes of one layout that lie at or near a place. Threads may share it. */
public abstract class LocationIndex {
  final Layout layout;

  protected LocationIndex(Layout layout) {
    this.layout = layout;
  }

  /** The node at a place, or {@link Layout#OFF_MAP}. */
  public abstract int locate(Place place);

  /**
   * The node that a place of an accepted area stands for. Unlike {@link #locate} it knows no limit
   * of distance, because release 0.1.0 had none and what it accepted must still apply.
   */
  public int locateAccepted(Place place) {
    return locate(place);
  }

  /** The plane round a place, in the coordinates of snaps. Its origin is NaN if there are none. */
  public LocalPlane planeAround(Place place) {
    return layout.planeAround(Shapes.x(place), Shapes.y(place));
  }

  /** Where a place lies, or null off the map. If several nodes hold it, an open one is chosen. */
  public @Nullable Snap snap(Place place, IntPredicate isOpen) {
    int node = locate(place);
    return node == Layout.OFF_MAP ? null : layout.centre(node);
  }

  /** Where a place lies in each node that holds it. Only a side of a mesh polygon has several. */
  public List<Snap> snapAll(Place place) {
    int node = locate(place);
    return node == Layout.OFF_MAP ? List.of() : List.of(layout.centre(node));
  }

  /** The point of {@code node} that is nearest to {@code place}. */
  public Snap snapToNode(int node, Place place) {
    return layout.centre(node);
  }

  /**
   * The accepted nodes on its floor that are nearest to a place, if they are {@code within} that
   * distance of it.
   */
  public NearestNodes nearest(Place place, double within, IntPredicate accept) {
    var nearest = new NearestNodes(within);
    IntConsumer offer =
        node -> {
          if (accept.test(node)) {
            nearest.offer(node, distance(place, node));
          }
        };
    for (double radius = initialRadius(); ; radius *= 2) {
      boolean sawAll = forEachNear(place, Math.min(radius, within) * (1 + Layout.TIE), offer);
      if (sawAll || radius >= Math.min(within, nearest.distance())) {
        return nearest;
      }
    }
  }

  /** The distance from a place with coordinates to the nearest point of a node. */
  protected abstract double distance(Place place, int node);

  /** A positive radius that usually holds a few nodes. */
  protected abstract double initialRadius();

  /** Visits at least the nodes within {@code radius}. Returns whether it visited all nodes. */
  protected abstract boolean forEachNear(Place place, double radius, IntConsumer visitor);
}
