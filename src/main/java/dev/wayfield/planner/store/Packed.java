package dev.wayfield.planner.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Compact stored forms of plain numbers. */
public final class Packed {
  private static final int MAX_INT_BYTES = 5;

  private Packed() {}

  public static byte[] ofLong(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
  }

  public static long toLong(byte[] packed) {
    return ByteBuffer.wrap(packed).getLong();
  }

  /**
   * Packs runs of equal differences: each difference and its count, as Avro ints. A straight run of
   * cells, or a stretch of equal values, takes about three bytes.
   */
  public static byte[] ofInts(int[] values) {
    byte[] packed = new byte[64];
    int size = 0;
    for (int first = 0, end = 1; first < values.length; first = end++) {
      int difference = values[first] - (first == 0 ? 0 : values[first - 1]);
      while (end < values.length && values[end] - values[end - 1] == difference) {
        end++;
      }
      if (size + 2 * MAX_INT_BYTES > packed.length) {
        packed = Arrays.copyOf(packed, 2 * packed.length);
      }
      size += BinaryData.encodeInt(difference, packed, size);
      size += BinaryData.encodeInt(end - first, packed, size);
    }
    return Arrays.copyOf(packed, size);
  }

  public static int[] toInts(ByteBuffer packed) {
    ByteBuffer runs = packed.duplicate();
    int total = 0;
    while (runs.hasRemaining()) {
      readInt(runs);
      total += readInt(runs);
    }
    int[] values = new int[total];
    runs = packed.duplicate();
    for (int index = 0, value = 0; index < total; ) {
      int difference = readInt(runs);
      for (int end = index + readInt(runs); index < end; index++) {
        value += difference;
        values[index] = value;
      }
    }
    return values;
  }

  private static int readInt(ByteBuffer in) {
    int zigzag = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = in.get();
      zigzag |= (next & 0x7F) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
