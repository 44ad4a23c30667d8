package dev.wayfield.simulation;

/**
 * What a step takes, or several.
 *
 * @param seconds infinite where no speed is known
 * @param rides whether it takes a link, or an edge to another floor
 */
record Way(double cost, double length, double seconds, boolean rides) {
  static final Way NONE = new Way(0, 0, 0, false);

  Way then(Way more) {
    return new Way(
        cost + more.cost, length + more.length, seconds + more.seconds, rides || more.rides);
  }

  /** Cheaper, or as cheap and more likely to count as an arrival. */
  boolean beats(Way other) {
    if (!Costs.same(cost, other.cost)) {
      return cost < other.cost;
    }
    return rides == other.rides ? length < other.length - 1e-9 : other.rides;
  }

  static Way better(Way one, Way other) {
    return other.beats(one) ? other : one;
  }
}
