package dev.wayfield.routing.table;

import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import java.util.function.IntConsumer;

/** Makes a table exact again after the arcs at some states have changed. */
interface RepairAlgorithm {
  /**
   * Repairs a table around the touched states.
   *
   * @param rewritten is given every state whose weight fell, and some others
   * @return false if it gave up at about {@code maxStates}, and left the table invalid
   */
  boolean run(
      StateNetwork states,
      Seeds goals,
      WeightArray distances,
      int[] touched,
      int maxStates,
      IntConsumer rewritten);
}
