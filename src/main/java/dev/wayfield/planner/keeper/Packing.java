package dev.wayfield.planner.keeper;

import static dev.wayfield.planner.journal.Limits.MAX_PAYLOAD_BYTES;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.map.MapException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.apache.avro.AvroRuntimeException;

/** Turns a client's parts into a change, and a change into journal entries that fit. */
public final class Packing {
  static final AvroCodec<MapChange> CODEC = new AvroCodec<>(new MapChange());

  private static final int BUFFER_BYTES = 1 << 16;

  private Packing() {}

  /** The bodies of the entries that carry an accepted change. */
  static List<Object> entryBodies(MapChange change, long version) {
    byte[] body = CODEC.encode(change);
    if (body.length <= MAX_PAYLOAD_BYTES) {
      return List.of(new MapChanged(version, change));
    }
    byte[] packed = Gzip.pack(body);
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
    try (InputStream in = gunzip(joined)) {
      // Measuring first takes no memory for parts that inflate without end.
      byte[] bytes = new byte[inflatedSize(joined, maxBytes)];
      in.readNBytes(bytes, 0, bytes.length);
      // A bare body starts with twice the length of the map's name, so never with 0 or 1.
      boolean framed = bytes.length > 0 && (bytes[0] == 0 || bytes[0] == 1);
      return framed ? wireFormat.apply(bytes) : CODEC.decode(bytes);
    } catch (IOException e) {
      throw new MapException("its parts, joined, are not whole gzip data: " + e.getMessage());
    } catch (AvroRuntimeException e) {
      throw new MapException("its parts do not hold a map change: " + e.getMessage());
    }
  }

  private static int inflatedSize(byte[] packed, int maxBytes) throws IOException {
    try (InputStream in = gunzip(packed)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long size = 0;
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        size += read;
        if (size > maxBytes) {
          throw new MapException("its parts inflate to over " + maxBytes + " bytes, the limit");
        }
      }
      return (int) size;
    }
  }

  private static InputStream gunzip(byte[] packed) throws IOException {
    return new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES);
  }
}
