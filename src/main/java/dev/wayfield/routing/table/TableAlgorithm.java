package dev.wayfield.routing.table;

import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;

/** Fills a table with each state's weight to the nearest open goal. */
interface TableAlgorithm {
  /** A fast path met a weight that four bytes cannot hold, and left the table invalid. */
  int GAVE_UP = -1;

  /**
   * Fills a table in which every state is unreached.
   *
   * @return about how many states it settled, or {@link #GAVE_UP}
   */
  int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope scope);
}
