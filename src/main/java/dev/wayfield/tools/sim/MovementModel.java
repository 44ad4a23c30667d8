package dev.wayfield.tools.sim;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an agent moves to its next place, on each kind of map. */
@FunctionalInterface
interface MovementModel {
  int SAMPLES = 101;
  int STEPS_PER_RIDE = 8;

  /** The places to be at, one for each step, before the agent acts on another answer. */
  List<Place> steps(Place from, Place next);

  /** An agent rides a link by waiting at its entrance, and then being at its other end. */
  static MovementModel on(Network network, OpenPlaces places, Random random) {
    MovementModel onGround = onGround(network, places, random);
    return (from, next) ->
        next.getLink() == null
            ? onGround.steps(from, next)
            : Stream.concat(Collections.nCopies(STEPS_PER_RIDE - 1, from).stream(), Stream.of(next))
                .toList();
  }

  /** The median length of a step between neighbouring nodes. */
  static double usualStep(Network network, OpenPlaces places, Random random) {
    return median(DoubleStream.generate(() -> edgeLength(network, places.anyNode(random))));
  }

  private static MovementModel onGround(Network network, OpenPlaces places, Random random) {
    Layout layout = network.layout();
    if (layout instanceof GridLayout) {
      return (from, next) -> List.of(next);
    }
    if (layout instanceof GraphLayout) {
      double edge = usualStep(network, places, random);
      return (from, next) -> alongEdge(layout, from, next, edge / 3);
    }
    double trip =
        median(
            DoubleStream.generate(
                () -> layout.straightLine(places.anyNode(random), places.anyNode(random))));
    return (from, next) -> List.of(towards(from, next, trip / 60));
  }

  /**
   * A vehicle cannot turn within an edge. Until it reaches the next node, its places name the last
   * one.
   */
  private static List<Place> alongEdge(Layout layout, Place from, Place next, double stride) {
    double length = layout.straightLine(layout.locate(from), layout.locate(next));
    long count = stride > 0 ? Math.min(30, Math.round(length / stride)) : 1;
    List<Place> steps = new ArrayList<>();
    for (int step = 1; step < count; step++) {
      steps.add(between(from, next, (double) step / count));
    }
    steps.add(next);
    return steps;
  }

  /** On a mesh, an agent can turn anywhere. */
  private static Place towards(Place from, Place next, double stride) {
    double length = Math.hypot(gap(from.getX(), next.getX()), gap(from.getY(), next.getY()));
    return stride > 0 && length > stride ? between(from, next, stride / length) : next;
  }

  private static Place between(Place from, Place to, double share) {
    return Place.newBuilder(from)
        .setX(between(from.getX(), to.getX(), share))
        .setY(between(from.getY(), to.getY(), share))
        .setZ(between(from.getZ(), to.getZ(), share))
        .build();
  }

  private static @Nullable Double between(
      @Nullable Double from, @Nullable Double to, double share) {
    return from == null ? null : from + share * gap(from, to);
  }

  private static double gap(@Nullable Double from, @Nullable Double to) {
    return from == null || to == null ? 0 : to - from;
  }

  private static double edgeLength(Network network, int node) {
    var arcs = new ArcBuffer();
    network.arcsFrom(node, arcs);
    return arcs.count() == 0 || Network.isLink(arcs.id(0))
        ? 0
        : network.layout().stepLength(node, arcs.node(0));
  }

  private static double median(DoubleStream values) {
    return values.limit(SAMPLES).sorted().toArray()[SAMPLES / 2];
  }
}
