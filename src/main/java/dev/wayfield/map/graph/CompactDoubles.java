package dev.wayfield.map.graph;

import it.unimi.dsi.fastutil.doubles.Double2IntMap;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that mostly repeat, such as speed limits. They take one byte each if few differ, and none
 * if all are the same.
 */
final class CompactDoubles {
  private static final int MAX_CODES = 256;

  /** The distinct values, or all of them if they are too many for codes. */
  private final double[] values;

  private final byte @Nullable [] codes;

  /** The array may be kept. */
  CompactDoubles(double[] all) {
    var distinct = new DoubleArrayList();
    Double2IntMap codeOf = new Double2IntOpenHashMap();
    byte[] coded = new byte[all.length];
    for (int i = 0; i < all.length && distinct.size() <= MAX_CODES; i++) {
      if (!codeOf.containsKey(all[i])) {
        codeOf.put(all[i], distinct.size());
        distinct.add(all[i]);
      }
      coded[i] = (byte) codeOf.get(all[i]);
    }
    values = distinct.size() > MAX_CODES ? all : distinct.toDoubleArray();
    codes = distinct.size() > MAX_CODES || distinct.size() == 1 ? null : coded;
  }

  double get(int index) {
    if (codes != null) {
      return values[Byte.toUnsignedInt(codes[index])];
    }
    return values[values.length == 1 ? 0 : index];
  }

  /** Each value at least once. */
  DoubleStream values() {
    return Arrays.stream(values);
  }
}
