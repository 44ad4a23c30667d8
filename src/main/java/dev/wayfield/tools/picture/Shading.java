package dev.wayfield.tools.picture;

import dev.wayfield.events.Op;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Factors;
import dev.wayfield.map.edit.LiveMap;
import java.awt.Color;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each node and arc of a map its colour, on whatever kind of map. */
final class Shading {
  private final LiveMap map;
  private final BitSet goals = new BitSet();
  private final BitSet zones = new BitSet();
  private final BitSet explored;
  private final @Nullable IntToDoubleFunction heat;
  private final double maxCost;
  private final Predicate<Audience> isShown;

  Shading(
      LiveMap map,
      BitSet explored,
      @Nullable IntToDoubleFunction heat,
      Predicate<Audience> isShown) {
    this.map = map;
    this.isShown = isShown;
    this.explored = explored;
    this.heat = heat;
    this.maxCost =
        heat == null
            ? 0
            : IntStream.range(0, map.layout().nodeCount())
                .mapToDouble(heat)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    mark(Op.GOAL, goals);
    mark(Op.ZONE, zones);
  }

  private void mark(Op op, BitSet nodes) {
    map.named().values().stream()
        .filter(named -> named.op() == op && shows(named.audience()))
        .forEach(named -> Arrays.stream(named.elements()).forEach(nodes::set));
  }

  /** The greatest distance of the heat map; 0 if there is none. */
  double maxCost() {
    return maxCost;
  }

  /** Whether the picture is for any of these agents. */
  boolean shows(Audience audience) {
    return isShown.test(audience);
  }

  boolean isGoal(int node) {
    return goals.get(node);
  }

  boolean isInZone(int node) {
    return zones.get(node);
  }

  /** A node's colour, which is {@code plain} where there is nothing to show. */
  Color node(int node, Color plain) {
    return isGoal(node) && !map.isClosed(node) ? Palette.GOAL : element(node, node, plain);
  }

  /**
   * The colour of a node or an arc. The heat map and the explored set are looked up at {@code
   * node}.
   */
  Color element(int element, int node, Color plain) {
    if (map.isClosed(element)) {
      return map.isWall(element) ? Palette.WALL : Palette.CLOSED;
    }
    double distance = heat == null ? Double.NaN : heat.applyAsDouble(node);
    if (Double.isFinite(distance)) {
      return Palette.heat(maxCost > 0 ? distance / maxCost : 0);
    }
    Color ground =
        byFactor(
            map.factor(element), isInZone(node) ? Palette.mix(plain, Palette.ZONE, 0.4) : plain);
    return explored.get(node) ? Palette.mix(ground, Palette.EXPLORED, 0.65) : ground;
  }

  /** Every factor but 1 is tinted. The tint is full at 10 and at 0.1. */
  private static Color byFactor(int factor, Color plain) {
    if (factor == Factors.ONE) {
      return plain;
    }
    double decades = Math.log10((double) factor / Factors.ONE);
    double strength = 0.2 + 0.8 * Math.min(1, Math.abs(decades));
    return Palette.mix(plain, decades > 0 ? Palette.SLOW : Palette.FAST, strength);
  }
}
