package dev.wayfield.engine.router;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Seeds;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place from which many routes start, as searches need it.
 *
 * @param points several if it snaps to equally near ones
 * @param seeds the first states of its routes
 * @param enclosed whether it lies in a closure, so that each route must first find its way out
 * @param fault why no route can start there, if none can
 */
public record Origin(List<Snap> points, Seeds seeds, boolean enclosed, @Nullable String fault) {
  static Origin unusable(String fault) {
    return new Origin(List.of(), Seeds.of(), false, fault);
  }
}
