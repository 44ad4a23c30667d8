package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.tools.web.fleet.FleetTracker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where scenes come from: the live topics, or a recording. Any thread may call it. */
public interface Feed extends AutoCloseable {
  /**
   * Applies {@code reader} to the scene, which is valid only during the call.
   *
   * @param at the moment of a recording, in epoch milliseconds; a live feed shows the present
   */
  <T extends @Nullable Object> T view(long at, Function<Scene, T> reader);

  /** The maps, with every change that was accepted before the call. A recording gives its last. */
  default CompletableFuture<List<ObjectNode>> listMaps() {
    return CompletableFuture.completedFuture(
        view(Long.MAX_VALUE, scene -> scene.mapCache().listing()));
  }

  /** The span of a recording; null for a live feed. */
  @Nullable Timeline timeline();

  default @Nullable Trouble trouble() {
    return null;
  }

  @Override
  void close();

  /**
   * All that is known at one moment.
   *
   * @param loading true until the maps that were there at the start have been read
   * @param problem why the scene may be out of date
   */
  record Scene(
      long time,
      MapCache mapCache,
      AgentTracker agents,
      FleetTracker fleets,
      boolean loading,
      @Nullable String problem,
      @Nullable Steps steps) {}

  /** The times of a recording's nearest entries before and after a scene. */
  record Steps(long previous, long next) {}

  record Timeline(String name, long start, long end, List<Mark> changes, @Nullable String damage) {}

  /**
   * A map change on a timeline.
   *
   * @param text what it did, in the words of {@code explain}
   * @param places some that span what it touched
   * @param names some of the overlays and goals that it laid or lifted
   */
  record Mark(
      long time,
      String map,
      long version,
      String text,
      List<PlaceView> places,
      List<String> names) {}

  /** A part of the cluster that is down: "kafka", "registry" or "service". */
  record Trouble(String part, String message) {}
}
