package dev.wayfield.events.internal;

import dev.wayfield.events.Edge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes edges without Avro's builder, which is slow, or its constructor, which new fields change.
 */
public final class Edges {
  private Edges() {}

  public static Edge of(
      String from, String to, @Nullable Double cost, boolean oneWay, @Nullable Double width) {
    var edge = new Edge();
    edge.setFrom(from);
    edge.setTo(to);
    edge.setCost(cost);
    edge.setOneWay(oneWay);
    edge.setWidth(width);
    edge.setOnly(List.of());
    edge.setExcept(List.of());
    return edge;
  }
}
