package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.fleet.Spot;
import org.jspecify.annotations.Nullable;

/** A place of one member's {@link Roadmap}, with the way that it came there if that matters. */
final class Pose {
  /** Counts its roadmap's poses from 0. */
  final int id;

  /** {@link Layout#OFF_MAP} between nodes. */
  final int node;

  final Approach approach;
  private final Layout layout;
  private @Nullable Spot spot;

  Pose(int id, Layout layout, int node, @Nullable Spot between, Approach approach) {
    this.id = id;
    this.layout = layout;
    this.node = node;
    this.approach = approach;
    spot = between;
  }

  Spot spot() {
    if (spot == null) {
      spot = Spot.at(layout, node, null);
    }
    return spot;
  }
}
