package dev.wayfield.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.commons.lang3.Conversion;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} wrote. It checks nothing. */
public final class Unpacker {
  private final byte[] bytes;
  private int position;

  public Unpacker(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public int position() {
    return position;
  }

  public int nextByte() {
    return bytes[position++] & 0xFF;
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

  public byte[] nextBytes() {
    int length = nextInt();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public @Nullable String nextText() {
    int length = nextInt();
    if (length < 0) {
      return null;
    }
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  /** Skips bytes or a text. */
  public Unpacker skipBytes() {
    int length = nextInt();
    position += Math.max(0, length);
    return this;
  }
}
