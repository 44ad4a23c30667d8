package dev.wayfield.simulation;

/**
 * How often one map has each feature: a share of its edits, requests, edges or places. Most are 0
 * on most maps, so that each feature comes alone as well as with the others.
 */
record RandomFeatures(
    double links,
    double oneWays,
    double turnCosts,
    double sequences,
    double speeds,
    double headings) {
  static RandomFeatures draw(SeededRandom choices) {
    double turnCosts = choices.oneOf(0.0, 0.0, 0.0, 0.3, 0.8);
    return new RandomFeatures(
        choices.oneOf(0.0, 0.0, 0.1, 0.3),
        choices.oneOf(0.0, 0.0, 0.0, 0.2),
        turnCosts,
        choices.oneOf(0.0, 0.0, 0.3, 2.0),
        choices.oneOf(0.0, 0.0, 0.6, 1.0, 1.0),
        turnCosts > 0 ? 0.4 : 0.02);
  }

  static RandomFeatures none() {
    return new RandomFeatures(0, 0, 0, 0, 0, 0);
  }
}
