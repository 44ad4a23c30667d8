package dev.wayfield.tools.web;

import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Encodes nodes and long arrays for the page. The page numbers a grid's cells row by row, with no
 * border, and takes arrays as little-endian bytes, which JSON carries in base 64.
 */
final class PageEncoding {
  private PageEncoding() {}

  /** How many nodes the page knows. */
  static int size(Layout layout) {
    return layout instanceof GridLayout grid ? grid.width() * grid.height() : layout.nodeCount();
  }

  /** The page's number for a node. The order of nodes is kept. */
  static int index(Layout layout, int node) {
    return layout instanceof GridLayout grid
        ? grid.row(node) * grid.width() + grid.column(node)
        : node;
  }

  static int node(Layout layout, int index) {
    return layout instanceof GridLayout grid
        ? grid.node(index % grid.width(), index / grid.width())
        : index;
  }

  static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static ByteBuffer ints(IntStream values) {
    int[] all = values.toArray();
    ByteBuffer packed = buffer(Integer.BYTES * all.length);
    packed.asIntBuffer().put(all);
    return packed;
  }

  static ByteBuffer doubles(DoubleStream values) {
    double[] all = values.toArray();
    ByteBuffer packed = buffer(Double.BYTES * all.length);
    packed.asDoubleBuffer().put(all);
    return packed;
  }

  /** Run-length encodes ascending numbers, as pairs of a first number and a count. */
  static int[] runs(IntStream ascending) {
    var runs = new IntArrayList();
    ascending.forEachOrdered(
        number -> {
          if (!runs.isEmpty() && runs.peekInt(1) + runs.topInt() == number) {
            runs.push(runs.popInt() + 1);
          } else {
            runs.push(number);
            runs.push(1);
          }
        });
    return runs.toIntArray();
  }
}
