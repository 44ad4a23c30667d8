package dev.wayfield.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.state.BufferedStore;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which planner owns what. Trips and tables are stored where this puts them, so it is fixed for the
 * life of a deployment, and uses only hash codes that the Java language specifies.
 *
 * @param count the number of planners
 * @param byMap whether a map has one owner, or its goals are spread over all planners
 */
public record Partitioning(int count, boolean byMap) {
  public static final Partitioning SINGLE = new Partitioning(1, false);

  public static final int MAX_COUNT = 1024;

  private static final String KEY = "partitioning";

  public int of(RouteRequest request) {
    return request.getChase() == null
        ? of(request.getMap(), goalHash(request))
        : ofChase(request.getMap(), request.getChase());
  }

  /** A hash of the map and goal of a trip that any planner could serve; null for other requests. */
  public @Nullable Integer movableGoal(RouteRequest request) {
    return byMap || count == 1 || !request.getFollow() || request.getChase() != null
        ? null
        : 31 * Objects.hashCode(request.getMap()) + goalHash(request);
  }

  private static int goalHash(RouteRequest request) {
    Place to = request.getTo();
    return to == null ? Objects.hashCode(request.getGoal()) : hashOf(to);
  }

  /** The planner that would hold the table of its first goal or target. */
  public int of(Query query) {
    if (!query.getGoals().isEmpty()) {
      return of(query.getMap(), query.getGoals().get(0).hashCode());
    }
    List<Place> places = query.getTargets().isEmpty() ? query.getSources() : query.getTargets();
    return of(query.getMap(), places.isEmpty() ? 0 : hashOf(places.get(0)));
  }

  private static int hashOf(Place place) {
    return Objects.hash(place.getX(), place.getY(), place.getZ(), place.getNode());
  }

  public int ofChase(@Nullable String map, String target) {
    return of(map, target.hashCode());
  }

  /** The planner that coordinates a map's fleet. It holds that map under either setting. */
  public int ofFleet(String map) {
    return of(map, 0);
  }

  /** Whether the planner of {@code partition} needs the changes of {@code map}. */
  public boolean holds(int partition, String map) {
    return !byMap || of(map, 0) == partition;
  }

  private int of(@Nullable String map, int goalHash) {
    int hash = 31 * Objects.hashCode(map) + (byMap ? 0 : goalHash);
    return Math.floorMod(HashCommon.murmurHash3(hash), count);
  }

  /**
   * Marks a new store as made under this partitioning.
   *
   * @throws Mismatch if the store was made under another
   */
  public void pin(BufferedStore store, BufferedStore.Snapshot snapshot) {
    String wanted = count + " partitions by " + (byMap ? "map" : "goal");
    byte[] stored = snapshot.get(KEY);
    if (stored == null) {
      store.put(KEY, wanted.getBytes(UTF_8));
    } else if (!new String(stored, UTF_8).equals(wanted)) {
      throw new Mismatch(
          "this deployment was set up with %s, and cannot run with %s; keep the setting, or use another prefix"
              .formatted(new String(stored, UTF_8), wanted));
    }
  }

  /** The stored state was spread over the planners in another way. */
  public static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mismatch(String message) {
      super(message);
    }
  }
}
