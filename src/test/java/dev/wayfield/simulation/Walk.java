package dev.wayfield.simulation;

import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * A path as the reference walked it. Its figures are ranges, since a smooth line may cross cells of
 * unequal factors, and equally cheap parallel edges may differ in their speed.
 *
 * @param fault why the path does not meet the specification, or null if it does
 * @param costOut how much of its cost leads out of a closure
 * @param grazes whether a line touches the corner of a cell that it may not cross
 */
record Walk(String fault, Way least, Way most, double costOut, boolean grazes) {
  static final Walk NONE = along(Way.NONE, false);

  static Walk along(Way way, boolean inClosure) {
    return new Walk(null, way, way, inClosure ? way.cost() : 0, false);
  }

  static Walk failed(String fault) {
    var unknown = new Way(Double.NaN, Double.NaN, Double.NaN, false);
    return new Walk(fault, unknown, unknown, Double.NaN, false);
  }

  Walk then(Walk more) {
    return new Walk(
        null,
        least.then(more.least),
        most.then(more.most),
        costOut + more.costOut,
        grazes || more.grazes);
  }

  /** The cheaper of two readings of one path, or the range of both if they tie. */
  static Walk cheaper(Walk one, Walk other) {
    if (!Costs.same(one.leastCost(), other.leastCost())) {
      return one.leastCost() < other.leastCost() ? one : other;
    }
    return new Walk(
        null,
        each(Math::min, one.least, other.least),
        each(Math::max, one.most, other.most),
        Math.min(one.costOut, other.costOut),
        one.grazes || other.grazes);
  }

  private static Way each(DoubleBinaryOperator pick, Way one, Way other) {
    return new Way(
        pick.applyAsDouble(one.cost(), other.cost()),
        pick.applyAsDouble(one.length(), other.length()),
        pick.applyAsDouble(one.seconds(), other.seconds()),
        one.rides());
  }

  boolean isOpen() {
    return fault == null;
  }

  double leastCost() {
    return least.cost();
  }

  double mostCost() {
    return most.cost();
  }

  boolean canCost(double cost) {
    return canHave(Way::cost, cost);
  }

  boolean canHave(ToDoubleFunction<Way> figure, double value) {
    return !Costs.clearlyAbove(figure.applyAsDouble(least), value)
        && !Costs.clearlyAbove(value, figure.applyAsDouble(most));
  }
}
