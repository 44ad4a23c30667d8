package dev.wayfield.formats.site;

import static java.util.Objects.requireNonNull;

import dev.wayfield.formats.source.MapSource;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says who fits under the height limits of a LIF file's edges. The file gives no vehicle's height.
 * Unless the user does, an edge is trusted to fit the empty vehicles and the load sets that it
 * lists, and any other load to fit only the highest edges of its type.
 */
final class LifHeights {
  private final @Nullable Double vehicleHeight;
  private final Map<String, DoubleSummaryStatistics> limitsByType = new HashMap<>();

  LifHeights(MapSource source, Stream<LifProperties> ofEdges) {
    vehicleHeight = source.options().vehicleHeight();
    ofEdges.forEach(
        edge ->
            edge.types()
                .forEach(
                    type ->
                        limitsByType
                            .computeIfAbsent(type, unused -> new DoubleSummaryStatistics())
                            .accept(edge.maxHeight())));
    if (vehicleHeight == null
        && limitsByType.values().stream().anyMatch(limits -> Double.isFinite(limits.getMin()))) {
      source.note(
          "edges have height limits, so loaded vehicles keep to the highest edges; --vehicle-height says which fit");
    }
  }

  /** Whether a load could keep vehicles of this type off some edge. */
  boolean loadMatters(String type) {
    DoubleSummaryStatistics limits = limitsByType.get(type);
    return vehicleHeight == null && limits != null && limits.getMin() < limits.getMax();
  }

  boolean fits(LifTraveller traveller, LifProperties edge) {
    if (vehicleHeight != null) {
      return vehicleHeight <= edge.maxHeight();
    }
    return traveller.isEmpty()
        || edge.loadSets().contains(traveller.load())
        || edge.maxHeight() == requireNonNull(limitsByType.get(traveller.type())).getMax();
  }
}
