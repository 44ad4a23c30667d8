package dev.wayfield.routing.fleet.guidance;

/** Tells one member how good each move is, with no regard to where the others are. */
public interface Guide {
  /** The regret of losing one typical step. */
  int STEP = GuidanceGraph.STEP;

  /**
   * Fills {@code choices} with the moves from a node, leaving out those after which the goal is out
   * of reach.
   */
  void choices(int node, Choices choices);

  /** Whether one node is nearer to the goal than another. */
  boolean isNearer(int node, int than);
}
