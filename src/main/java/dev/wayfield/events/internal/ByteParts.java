package dev.wayfield.events.internal;

import dev.wayfield.events.Part;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Carries bytes in events. */
public final class ByteParts {
  private ByteParts() {}

  /** Cuts what is too large for one record into parts of at most {@code maxBytes}. */
  public static List<Part> cut(byte[] whole, int maxBytes) {
    int count = (whole.length - 1) / maxBytes + 1;
    List<Part> parts = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int start = index * maxBytes;
      byte[] slice = Arrays.copyOfRange(whole, start, Math.min(whole.length, start + maxBytes));
      parts.add(new Part(index, count, ByteBuffer.wrap(slice)));
    }
    return parts;
  }

  /** The opposite of {@link #cut}: the chunks, in order, as one array. */
  public static byte[] join(Collection<byte[]> chunks) {
    var whole =
        ByteBuffer.allocate(
            Math.toIntExact(chunks.stream().mapToLong(chunk -> chunk.length).sum()));
    chunks.forEach(whole::put);
    return whole.array();
  }

  /** A copy of a field of bytes. It leaves the buffer's position alone. */
  public static byte[] bytesOf(ByteBuffer field) {
    byte[] bytes = new byte[field.remaining()];
    field.duplicate().get(bytes);
    return bytes;
  }
}
