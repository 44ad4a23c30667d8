package dev.wayfield.tools.lockstep;

import dev.wayfield.formats.FleetInstance;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;

/** Checks a step against the map alone. It shares nothing with the planner. */
final class StepChecker {
  private final FleetInstance instance;
  private final BitSet walls;

  StepChecker(FleetInstance instance) {
    this.instance = instance;
    walls = instance.grid().definedWalls();
  }

  void check(int step, int[] before, int[] after) {
    var agentOn = new Int2IntOpenHashMap(after.length);
    agentOn.defaultReturnValue(-1);
    for (int agent = 0; agent < after.length; agent++) {
      int offset = Math.abs(after[agent] - before[agent]);
      if ((offset > 1 && offset != instance.grid().stride()) || walls.get(after[agent])) {
        throw new IllegalStepException(
            step,
            "agent "
                + agent
                + " leaves cell "
                + instance.cellOf(before[agent])
                + " for no open neighbour");
      }
      int other = agentOn.put(after[agent], agent);
      if (other >= 0) {
        throw new IllegalStepException(
            step,
            "agents "
                + other
                + " and "
                + agent
                + " collide on cell "
                + instance.cellOf(after[agent]));
      }
    }
    for (int agent = 0; agent < after.length; agent++) {
      int other = agentOn.get(before[agent]);
      if (other > agent && before[other] == after[agent]) {
        throw new IllegalStepException(step, "agents " + agent + " and " + other + " swap cells");
      }
    }
  }
}
