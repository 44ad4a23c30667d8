package dev.wayfield.engine.keeper;

import static dev.wayfield.engine.limits.Limits.MAX_PAYLOAD_BYTES;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.MapException;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;

/** Turns a client's parts into a change, and a change into journal entries that fit. */
public final class ChangeCodec {
  static final VersionedCodec<MapChange> CODEC = new VersionedCodec<>(new MapChange());

  private static final int SCHEMA_ID_PREFIX_BYTES = 5;
  private static final int SCHEMA_GUID_PREFIX_BYTES = 17;

  private ChangeCodec() {}

  /** The bodies of the entries that carry a change too large for one. */
  static List<Object> slices(byte[] packed, long version) {
    return ByteParts.cut(packed, MAX_PAYLOAD_BYTES).stream()
        .<Object>map(part -> new MapChangeSlice(version, part, StoredFormat.CURRENT))
        .toList();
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
      // A bare body names no schema, so it is always read with that of release 0.1.0.
      return framed
          ? wireFormat.apply(bytes)
          : CODEC.reading(StoredFormat.FIRST).decodeUntrusted(bytes, 0);
    } catch (IOException e) {
      throw new MapException("its parts, joined, are not whole gzip data");
    } catch (AvroRuntimeException e) {
      throw new MapException("its parts do not hold a map change: " + e.getMessage());
    }
  }

  /** Reads the wire format with no registry to ask, so the writer's schema is taken to be ours. */
  static MapChange skipSchemaId(byte[] framed) {
    int prefix = framed[0] == 0 ? SCHEMA_ID_PREFIX_BYTES : SCHEMA_GUID_PREFIX_BYTES;
    return CODEC
        .reading(StoredFormat.CURRENT)
        .decodeUntrusted(framed, Math.min(prefix, framed.length));
  }
}
