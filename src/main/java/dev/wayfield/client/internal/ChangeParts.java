package dev.wayfield.client.internal;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.AvroCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Cuts a map change that is too large for one record, and joins it again. */
public final class ChangeParts {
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

  /** The change in these parts. It checks nothing, so the service must have accepted them. */
  public static MapChange join(List<Part> parts, Function<byte[], MapChange> wireFormat) {
    var packed =
        ByteBuffer.allocate(parts.stream().mapToInt(part -> part.getBytes().remaining()).sum());
    parts.forEach(part -> packed.put(part.getBytes().duplicate()));
    try (var in = new GZIPInputStream(new ByteArrayInputStream(packed.array()))) {
      byte[] bytes = in.readAllBytes();
      // The service also takes a body with no schema id, which never starts with 0 or 1.
      boolean framed = bytes[0] == 0 || bytes[0] == 1;
      return framed ? wireFormat.apply(bytes) : new AvroCodec<>(new MapChange()).decode(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
