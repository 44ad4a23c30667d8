package dev.wayfield.planner.keeper;

import static dev.wayfield.planner.journal.Limits.MAX_PAYLOAD_BYTES;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.journal.Limit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;

/** Turns a client's parts into a change, and a change into journal entries that fit. */
public final class Packing {
  static final AvroCodec<MapChange> CODEC = new AvroCodec<>(new MapChange());

  private static final int SCHEMA_ID_PREFIX_BYTES = 5;
  private static final int SCHEMA_GUID_PREFIX_BYTES = 17;

  private Packing() {}

  /** The bodies of the entries that carry a change too large for one. */
  static List<Object> slices(byte[] packed, long version) {
    int count = (packed.length + MAX_PAYLOAD_BYTES - 1) / MAX_PAYLOAD_BYTES;
    List<Object> slices = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int start = index * MAX_PAYLOAD_BYTES;
      byte[] slice = new byte[Math.min(MAX_PAYLOAD_BYTES, packed.length - start)];
      System.arraycopy(packed, start, slice, 0, slice.length);
      slices.add(new MapChangeSlice(version, new Part(index, count, ByteBuffer.wrap(slice))));
    }
    return slices;
  }

  /**
   * The change that joined parts hold.
   *
   * @throws MapException if they hold anything else, or inflate past {@code maxBytes}
   */
  public static MapChange unpack(
      byte[] joined, int maxBytes, Function<byte[], MapChange> wireFormat) {
    try {
      byte[] bytes =
          Gzip.unpack(joined, maxBytes)
              .orElseThrow(
                  () ->
                      new MapException(
                          Limit.CHANGE_BYTES.refusal(
                              "its parts inflate to too many bytes", maxBytes)));
      // A bare body starts with twice the length of the map's name, so never with 0 or 1.
      boolean framed = bytes.length > 0 && (bytes[0] == 0 || bytes[0] == 1);
      return framed ? wireFormat.apply(bytes) : CODEC.decodeUntrusted(bytes, 0);
    } catch (IOException e) {
      throw new MapException("its parts, joined, are not whole gzip data");
    } catch (AvroRuntimeException e) {
      throw new MapException("its parts do not hold a map change: " + e.getMessage());
    }
  }

  /** Reads the wire format with no registry to ask, so the writer's schema is taken to be ours. */
  static MapChange skipSchemaId(byte[] framed) {
    int prefix = framed[0] == 0 ? SCHEMA_ID_PREFIX_BYTES : SCHEMA_GUID_PREFIX_BYTES;
    return CODEC.decodeUntrusted(framed, Math.min(prefix, framed.length));
  }
}
