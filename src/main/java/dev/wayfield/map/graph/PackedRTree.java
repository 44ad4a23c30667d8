package dev.wayfield.map.graph;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.shape.fractal.HilbertCode;

/**
 * An R-tree of numbered items, packed along a Hilbert curve. It keeps no box for an item, but asks
 * for that again, and so takes eight bytes an item where JTS takes over fifty. It is immutable.
 */
final class PackedRTree {
  private static final int ITEMS_PER_LEAF = 4;
  private static final int FAN_OUT = 8;
  private static final int HILBERT_LEVEL = 15;

  /** Says where the items lie. */
  interface Boxes {
    /** Sets {@code box} to that of an item, or to null if the item lies nowhere. */
    void read(int item, Envelope box);
  }

  private final Boxes boxes;
  private final int[] items;
  private final Envelope bounds = new Envelope();

  /**
   * From the leaves up. Each node has its least and its greatest x, and then the same of y, as
   * {@link #rounded} gives them.
   */
  private final List<float[]> levels = new ArrayList<>();

  PackedRTree(int itemCount, Boxes boxes) {
    this.boxes = boxes;
    var box = new Envelope();
    for (int item = 0; item < itemCount; item++) {
      boxes.read(item, box);
      bounds.expandToInclude(box);
    }
    items = alongCurve(itemCount);
    float[] level = emptyLevel(items.length, ITEMS_PER_LEAF);
    for (int index = 0; index < items.length; index++) {
      boxes.read(items[index], box);
      include(level, index / ITEMS_PER_LEAF, rounded(box), 0);
    }
    levels.add(level);
    while (level.length > 4) {
      float[] below = level;
      level = emptyLevel(below.length / 4, FAN_OUT);
      for (int child = 0; child < below.length / 4; child++) {
        include(level, child / FAN_OUT, below, child);
      }
      levels.add(level);
    }
  }

  private int[] alongCurve(int itemCount) {
    var keys = new LongArrayList(itemCount);
    var box = new Envelope();
    for (int item = 0; item < itemCount; item++) {
      boxes.read(item, box);
      if (!box.isNull()) {
        int x = cell((box.getMinX() + box.getMaxX()) / 2 - bounds.getMinX(), bounds.getWidth());
        int y = cell((box.getMinY() + box.getMaxY()) / 2 - bounds.getMinY(), bounds.getHeight());
        keys.add((long) HilbertCode.encode(HILBERT_LEVEL, x, y) << Integer.SIZE | item);
      }
    }
    return keys.longStream().sorted().mapToInt(key -> (int) key).toArray();
  }

  private static int cell(double offset, double extent) {
    return extent == 0 ? 0 : (int) (offset / extent * HilbertCode.maxOrdinate(HILBERT_LEVEL));
  }

  /** Rounding keeps the order of coordinates, so boxes that touch still do. */
  private float[] rounded(Envelope box) {
    return new float[] {
      (float) (box.getMinX() - bounds.getMinX()),
      (float) (box.getMaxX() - bounds.getMinX()),
      (float) (box.getMinY() - bounds.getMinY()),
      (float) (box.getMaxY() - bounds.getMinY())
    };
  }

  private static float[] emptyLevel(int children, int perNode) {
    float[] level = new float[4 * ((children + perNode - 1) / perNode)];
    for (int i = 0; i < level.length; i++) {
      level[i] = i % 2 == 0 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
    }
    return level;
  }

  private static void include(float[] level, int node, float[] below, int child) {
    for (int i = 0; i < 4; i += 2) {
      level[4 * node + i] = Math.min(level[4 * node + i], below[4 * child + i]);
      level[4 * node + i + 1] = Math.max(level[4 * node + i + 1], below[4 * child + i + 1]);
    }
  }

  /** How many items lie anywhere. */
  int size() {
    return items.length;
  }

  double diameter() {
    return bounds.getDiameter();
  }

  boolean isWithin(Envelope window) {
    return bounds.isNull() || window.covers(bounds);
  }

  /** Visits the items whose boxes touch a window. */
  void forEachIn(Envelope window, IntConsumer visitor) {
    if (window.intersects(bounds)) {
      var box = new Envelope();
      forEachLeaf(
          levels.size() - 1,
          0,
          rounded(window),
          leaf -> {
            int first = leaf * ITEMS_PER_LEAF;
            for (int index = first;
                index < Math.min(items.length, first + ITEMS_PER_LEAF);
                index++) {
              boxes.read(items[index], box);
              if (window.intersects(box)) {
                visitor.accept(items[index]);
              }
            }
          });
    }
  }

  private void forEachLeaf(int level, int node, float[] window, IntConsumer visitor) {
    if (level == 0) {
      visitor.accept(node);
      return;
    }
    float[] below = levels.get(level - 1);
    for (int child = node * FAN_OUT;
        child < Math.min(below.length / 4, (node + 1) * FAN_OUT);
        child++) {
      if (below[4 * child] <= window[1]
          && below[4 * child + 1] >= window[0]
          && below[4 * child + 2] <= window[3]
          && below[4 * child + 3] >= window[2]) {
        forEachLeaf(level - 1, child, window, visitor);
      }
    }
  }
}
