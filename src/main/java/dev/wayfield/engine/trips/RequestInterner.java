package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.RouteRequest;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/** Lets the trips that ask for the same goal with the same options share one request object. */
final class RequestInterner {
  // These bound the memory that it holds on to after trips have ended.
  private static final int MAX_REQUESTS = 4096;
  private static final int MAX_REQUEST_BYTES = 1024;

  /** By encoded request, least recently used first. */
  private final Object2ObjectLinkedOpenHashMap<ByteBuffer, ValidatedRequest> recent =
      new Object2ObjectLinkedOpenHashMap<>();

  /** The shared object for a request with no label. {@code decoded} is asked only if it is new. */
  ValidatedRequest intern(byte[] encoded, Supplier<RouteRequest> decoded) {
    ByteBuffer key = ByteBuffer.wrap(encoded);
    ValidatedRequest shared = recent.getAndMoveToLast(key);
    if (shared == null) {
      shared = ValidatedRequest.of(decoded.get());
      if (encoded.length <= MAX_REQUEST_BYTES) {
        recent.put(key, shared);
      }
      if (recent.size() > MAX_REQUESTS) {
        recent.removeFirst();
      }
    }
    return shared;
  }
}
