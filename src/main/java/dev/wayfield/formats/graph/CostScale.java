package dev.wayfield.formats.graph;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapSource;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;

/** A map keeps costs in thousandths, so those in a large unit such as degrees would all be 0. */
final class CostScale {
  /** Below this, rounding can change a typical cost by more than 1%. */
  private static final double LEAST_MEDIAN = 0.05;

  private static final double SCALED_MEDIAN = 10;
  private static final int MAX_POWER = 15;

  private CostScale() {}

  /** Multiplies a graph's costs by a power of ten, with a note, if rounding would blur them. */
  static void keepSmallCostsApart(MapSource source, MapDefinition definition) {
    Graph graph = requireNonNull(definition.getGraph());
    double[] costs = costsOf(graph);
    double[] positive = Arrays.stream(costs).filter(cost -> cost > 0).sorted().toArray();
    double median = positive.length == 0 ? 1 : positive[(positive.length - 1) / 2];
    if (median >= LEAST_MEDIAN
        || Arrays.stream(positive).allMatch(cost -> Math.round(cost * 1000) / 1000.0 == cost)) {
      return;
    }
    int power = (int) Math.min(MAX_POWER, Math.ceil(Math.log10(SCALED_MEDIAN / median)));
    for (int i = 0; i < costs.length; i++) {
      graph
          .getEdges()
          .get(i)
          .setCost(BigDecimal.valueOf(costs[i]).scaleByPowerOfTen(power).doubleValue());
    }
    source.note(
        "multiplied every cost by "
            + Descriptions.grouped((long) Math.pow(10, power))
            + ", since costs are rounded to 0.001");
  }

  /** None if some are lengths in metres, which need no scaling. */
  private static double[] costsOf(Graph graph) {
    Map<String, Coordinate> positions = new HashMap<>();
    if (graph.getEdges().stream().anyMatch(edge -> edge.getCost() == null)) {
      if (graph.getGeographic()) {
        return new double[0];
      }
      graph.getNodes().stream()
          .filter(node -> node.getX() != null)
          .forEach(node -> positions.put(node.getId(), GraphBuilder.position(node)));
    }
    double[] costs =
        graph.getEdges().stream()
            .mapToDouble(
                edge ->
                    edge.getCost() != null
                        ? edge.getCost()
                        : edge.getLength() != null
                            ? edge.getLength()
                            : requireNonNull(positions.get(edge.getFrom()))
                                .distance(positions.get(edge.getTo())))
            .toArray();
    return Arrays.stream(costs).allMatch(Double::isFinite) ? costs : new double[0];
  }
}
