package dev.wayfield.client.internal;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.Gzip;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Cuts a map change that is too large for one record. */
final class ChangeParts {
  /** Leaves room for names and Kafka's framing under the default limit of 1 MiB. */
  static final int MAX_BYTES = 900_000;

  private ChangeParts() {}

  static List<MapChange> cut(MapChange change, byte[] serialised) {
    byte[] packed = Gzip.pack(serialised);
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
}
