package dev.wayfield.routing.search.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/**
 * The polygons by which a search reached one, as a linked list. Branches share their common start.
 */
final class PolygonChain {
  final int polygon;
  private final @Nullable PolygonChain previous;

  PolygonChain(int polygon, @Nullable PolygonChain previous) {
    this.polygon = polygon;
    this.previous = previous;
  }

  IntArrayList backwards() {
    IntArrayList polygons = new IntArrayList();
    for (PolygonChain corridor = this; corridor != null; corridor = corridor.previous) {
      polygons.add(corridor.polygon);
    }
    return polygons;
  }

  IntArrayList forwards() {
    return IntArrayList.wrap(IntArrays.reverse(backwards().toIntArray()));
  }
}
