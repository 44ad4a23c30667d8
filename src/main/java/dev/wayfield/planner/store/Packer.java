package dev.wayfield.planner.store;

import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Writes numbers in Avro's encoding, for stored values that no schema could keep as small. */
public final class Packer {
  private static final int MAX_NUMBER_BYTES = 8;

  private byte[] bytes = new byte[128];
  private int size;

  public void putInt(int value) {
    makeRoom();
    size += BinaryData.encodeInt(value, bytes, size);
  }

  /**
   * Their count, then runs of equal differences: each difference and its length. A stretch of
   * consecutive or of equal values takes about three bytes.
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

  /** Their count, then each. */
  public void putDoubles(double[] values) {
    putInt(values.length);
    for (double value : values) {
      makeRoom();
      size += BinaryData.encodeDouble(value, bytes, size);
    }
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void makeRoom() {
    if (size + MAX_NUMBER_BYTES > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
  }
}
