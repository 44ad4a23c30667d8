package dev.wayfield.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/** Writes values in Avro's encoding, for stored state that would be too large with a schema. */
public final class Packer {
  private static final int MAX_NUMBER_BYTES = 8;

  private static final int INITIAL_CAPACITY = 128;

  private byte[] bytes;
  private int size;

  public Packer() {
    bytes = new byte[INITIAL_CAPACITY];
  }

  /** Starts with a copy of the first bytes of an array. */
  public Packer(byte[] beginning, int length) {
    bytes = Arrays.copyOf(beginning, length + INITIAL_CAPACITY);
    size = length;
  }

  /** One byte for a value from 0 to 255. */
  public void putByte(int value) {
    ensureCapacity(1);
    bytes[size++] = (byte) value;
  }

  public void putInt(int value) {
    ensureCapacity(MAX_NUMBER_BYTES);
    size += BinaryData.encodeInt(value, bytes, size);
  }

  /**
   * Writes the count, and then each run of equal differences as the difference and its length. A
   * run of consecutive or equal values takes about three bytes.
   */
  public void putInts(int[] values) {
    putInt(values.length);
    for (int first = 0, end = 1; first < values.length; first = end++) {
      int difference = values[first] - (first == 0 ? 0 : values[first - 1]);
      while (end < values.length && values[end] - values[end - 1] == difference) {
        end++;
      }
      putInt(difference);
      putInt(end - first);
    }
  }

  /** Writes the count, and then each value. */
  public void putDoubles(double[] values) {
    putInt(values.length);
    for (double value : values) {
      ensureCapacity(MAX_NUMBER_BYTES);
      size += BinaryData.encodeDouble(value, bytes, size);
    }
  }

  /** Writes the count, and then the bytes. */
  public void putBytes(byte[] values) {
    putInt(values.length);
    ensureCapacity(values.length);
    System.arraycopy(values, 0, bytes, size, values.length);
    size += values.length;
  }

  /** Writes the UTF-8 bytes, or a count of -1 for null. */
  public void putText(@Nullable String text) {
    if (text == null) {
      putInt(-1);
    } else {
      putBytes(text.getBytes(UTF_8));
    }
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void ensureCapacity(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size + more);
    }
  }
}
