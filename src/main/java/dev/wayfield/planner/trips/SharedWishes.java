package dev.wayfield.planner.trips;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.planner.routing.Wish;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.nio.ByteBuffer;

/** Lets the trips that ask for the same goal in the same way hold one copy of that. */
final class SharedWishes {
  /** These bound what it keeps for trips that are over. */
  private static final int MAX_WISHES = 4096;

  private static final int MAX_WISH_BYTES = 1024;

  /** By encoded request, least recently used first. */
  private final Object2ObjectLinkedOpenHashMap<ByteBuffer, Wish> recent =
      new Object2ObjectLinkedOpenHashMap<>();

  /** The same wish with no label and no start. */
  Wish share(Wish wish) {
    RouteRequest anybodys = Label.NOBODY.on(wish.request());
    ByteBuffer key = ByteBuffer.wrap(StoredTrip.REQUESTS.encode(anybodys));
    Wish shared = recent.getAndMoveToLast(key);
    if (shared == null) {
      shared = new Wish(anybodys, wish.map(), wish.algorithm(), wish.heuristic());
      if (key.remaining() <= MAX_WISH_BYTES) {
        recent.put(key, shared);
      }
      if (recent.size() > MAX_WISHES) {
        recent.removeFirst();
      }
    }
    return shared;
  }
}
