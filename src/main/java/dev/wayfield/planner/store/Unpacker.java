package dev.wayfield.planner.store;

import org.apache.commons.lang3.Conversion;

/** Reads what a {@link Packer} wrote, and trusts it. */
public final class Unpacker {
  private final byte[] bytes;
  private int position;

  public Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  public int nextInt() {
    int zigzag = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = bytes[position++];
      zigzag |= (next & 0x7F) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public int[] nextInts() {
    int[] values = new int[nextInt()];
    for (int index = 0, value = 0; index < values.length; ) {
      int difference = nextInt();
      for (int end = index + nextInt(); index < end; index++) {
        value += difference;
        values[index] = value;
      }
    }
    return values;
  }

  public double[] nextDoubles() {
    double[] values = new double[nextInt()];
    for (int i = 0; i < values.length; i++, position += Double.BYTES) {
      values[i] =
          Double.longBitsToDouble(Conversion.byteArrayToLong(bytes, position, 0, 0, Double.BYTES));
    }
    return values;
  }
}
