package dev.wayfield.engine.trips;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.routing.path.PackedRoute;
import dev.wayfield.routing.path.Route;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of the part of a trip that does not change while its agent keeps to its route. A
 * trip reads the store's own array, so these bytes are in memory only once. After the store's
 * header, a {@link Packer} has written:
 *
 * <ol>
 *   <li>the label's agent, id and tag;
 *   <li>the Avro body of the request, with no label, time or start;
 *   <li>if it has a route: the goal of the table that could serve it, then the {@link PackedRoute}.
 * </ol>
 */
final class StoredTrip {
  private static final VersionedCodec<RouteRequest> REQUESTS =
      new VersionedCodec<>(new RouteRequest());

  private StoredTrip() {}

  static byte[] encode(RouteRequest request) {
    return REQUESTS.encode(request);
  }

  static RouteRequest decode(byte[] request) {
    return REQUESTS.decode(StoredFormat.CURRENT, request);
  }

  /** Writes the first two parts. */
  static Packer begin(RequestLabel label, byte[] request) {
    var out = new Packer(new byte[BufferedStore.HEADER_BYTES], BufferedStore.HEADER_BYTES);
    out.putText(label.agent());
    out.putText(label.id());
    out.putText(label.tag());
    out.putBytes(request);
    return out;
  }

  /** Copies the first two parts of a stored trip. */
  static Packer beginFrom(byte[] stored) {
    return new Packer(stored, pastRequest(stored).position());
  }

  static void appendRoute(Packer out, Route route, @Nullable TableKey key, Layout layout) {
    out.putText(key == null ? null : key.goal());

    PackedRoute.pack(route, layout, out);
  }

  /** The same trip in the current format. */
  static byte[] upgrade(byte[] stored) {
    int format = BufferedStore.formatOf(stored);
    if (format == StoredFormat.CURRENT) {
      return stored;
    }
    Unpacker in = pastLabel(stored);
    Packer head = begin(label(stored), encode(REQUESTS.decode(format, in.nextBytes())));
    if (format == 1 && in.position() < stored.length) {
      head.putText(in.nextText());
      // The table's profile followed, which the request and its map give too.
      in.nextInt();
    }
    return ArrayUtils.addAll(
        head.toBytes(), Arrays.copyOfRange(stored, in.position(), stored.length));
  }

  static RequestLabel label(byte[] stored) {
    var in = new Unpacker(stored, BufferedStore.HEADER_BYTES);
    return new RequestLabel(String.valueOf(in.nextText()), in.nextText(), in.nextText());
  }

  /** The Avro body of its request. */
  static byte[] request(byte[] stored) {
    return pastLabel(stored).nextBytes();
  }

  /** The {@link TableKey#goal} of the table that could serve its route, if any. */
  static @Nullable String tableGoal(byte[] stored) {
    Unpacker in = pastRequest(stored);
    return in.position() == stored.length ? null : in.nextText();
  }

  /** The index at which its packed route begins; the array's length if there is none. */
  static int routeStart(byte[] stored) {
    Unpacker in = pastRequest(stored);
    if (in.position() < stored.length) {
      in.skipBytes();
    }
    return in.position();
  }

  private static Unpacker pastLabel(byte[] stored) {
    return new Unpacker(stored, BufferedStore.HEADER_BYTES).skipBytes().skipBytes().skipBytes();
  }

  private static Unpacker pastRequest(byte[] stored) {
    return pastLabel(stored).skipBytes();
  }
}
