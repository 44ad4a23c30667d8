package dev.wayfield.tools.web.page;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Encodes long arrays for the page, as little-endian bytes, which JSON carries in base 64. */
final class PageEncoding {
  private PageEncoding() {}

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
