package dev.wayfield.planner.trips;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.planner.routing.PackedRoute;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packer;
import dev.wayfield.planner.store.Unpacker;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of all that stays as it is while an agent keeps to its route. A trip reads the
 * store's own array in place, so this is in memory once. After the ledger's header, a {@link
 * Packer} has written:
 *
 * <ol>
 *   <li>the label's agent, id and tag;
 *   <li>the Avro body of the request, with no label, time or start;
 *   <li>if it has a route: the goal and profile of the table that could serve it, then the {@link
 *       PackedRoute}.
 * </ol>
 */
final class StoredTrip {
  static final VersionedCodec<RouteRequest> REQUESTS = new VersionedCodec<>(new RouteRequest());

  private StoredTrip() {}

  static byte[] of(Label label, byte[] request) {
    var out = new Packer(new byte[Ledger.HEADER_BYTES], Ledger.HEADER_BYTES);
    out.putText(label.agent());
    out.putText(label.id());
    out.putText(label.tag());
    out.putBytes(request);
    return out.toBytes();
  }

  /** The same trip with its request in the current format. */
  static byte[] upgrade(byte[] stored) {
    int format = Ledger.formatOf(stored);
    if (format == StoredFormat.CURRENT) {
      return stored;
    }
    Unpacker in = pastLabel(stored);
    byte[] head = of(label(stored), REQUESTS.encode(REQUESTS.decode(format, in.nextBytes())));
    return ArrayUtils.addAll(head, Arrays.copyOfRange(stored, in.position(), stored.length));
  }

  /** The same label and request with no route. */
  static byte[] withoutRoute(byte[] stored) {
    return new Packer(stored, pastRequest(stored).position()).toBytes();
  }

  static byte[] withRoute(byte[] stored, Route route, @Nullable TableKey key, Layout layout) {
    var out = new Packer(stored, pastRequest(stored).position());
    out.putText(key == null ? null : key.goal());
    out.putInt(key == null ? 0 : key.profile().id());
    PackedRoute.pack(route, layout, out);
    return out.toBytes();
  }

  static Label label(byte[] stored) {
    var in = new Unpacker(stored, Ledger.HEADER_BYTES);
    return new Label(String.valueOf(in.nextText()), in.nextText(), in.nextText());
  }

  static RouteRequest request(byte[] stored) {
    return label(stored).on(REQUESTS.decode(StoredFormat.CURRENT, pastLabel(stored).nextBytes()));
  }

  static @Nullable TableKey tableKey(byte[] stored, String map) {
    Unpacker in = pastRequest(stored);
    String goal = in.position() == stored.length ? null : in.nextText();
    return goal == null ? null : new TableKey(map, goal, new Profile(in.nextInt()));
  }

  /** Where the route begins; the array's length if there is none. */
  static int routeOffset(byte[] stored) {
    Unpacker in = pastRequest(stored);
    if (in.position() < stored.length) {
      in.skipBytes().nextInt();
    }
    return in.position();
  }

  private static Unpacker pastLabel(byte[] stored) {
    return new Unpacker(stored, Ledger.HEADER_BYTES).skipBytes().skipBytes().skipBytes();
  }

  private static Unpacker pastRequest(byte[] stored) {
    return pastLabel(stored).skipBytes();
  }
}
