package dev.wayfield.state;

import java.nio.ByteBuffer;

/** Compact stored forms of plain numbers. */
public final class PackedNumbers {
  private PackedNumbers() {}

  public static byte[] ofLong(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
  }

  public static long toLong(byte[] packed) {
    return ByteBuffer.wrap(packed).getLong();
  }

  /** See {@link Packer#putInts}. */
  public static byte[] ofInts(int[] values) {
    var out = new Packer();
    out.putInts(values);
    return out.toBytes();
  }

  public static int[] toInts(byte[] packed) {
    return new Unpacker(packed, 0).nextInts();
  }
}
