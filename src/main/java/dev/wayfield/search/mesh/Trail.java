package dev.wayfield.search.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** The polygons by which a search came to one. Trails that branch share what lies behind them. */
final class Trail {
  final int polygon;
  private final @Nullable Trail previous;

  Trail(int polygon, @Nullable Trail previous) {
    this.polygon = polygon;
    this.previous = previous;
  }

  IntArrayList backwards() {
    IntArrayList polygons = new IntArrayList();
    for (Trail trail = this; trail != null; trail = trail.previous) {
      polygons.add(trail.polygon);
    }
    return polygons;
  }

  IntArrayList forwards() {
    return IntArrayList.wrap(IntArrays.reverse(backwards().toIntArray()));
  }
}
