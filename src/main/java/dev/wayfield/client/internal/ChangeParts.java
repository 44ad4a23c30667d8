package dev.wayfield.client.internal;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** Cuts a map change that is too large for one record. */
final class ChangeParts {
  /** Leaves room for names and Kafka's framing under the default limit of 1 MiB. */
  static final int MAX_BYTES = 900_000;

  private ChangeParts() {}

  static List<MapChange> cut(MapChange change, byte[] serialised) {
    byte[] packed = gzip(serialised);
    String id = change.getId() == null ? UUID.randomUUID().toString() : change.getId();
    int count = (packed.length - 1) / MAX_BYTES + 1;
    List<MapChange> parts = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int start = index * MAX_BYTES;
      byte[] slice = Arrays.copyOfRange(packed, start, Math.min(packed.length, start + MAX_BYTES));
      var part = new Part(index, count, ByteBuffer.wrap(slice));
      parts.add(new MapChange(change.getMap(), id, null, null, List.of(), false, part));
    }
    return parts;
  }

  private static byte[] gzip(byte[] bytes) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
