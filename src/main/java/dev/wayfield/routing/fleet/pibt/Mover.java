package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.guidance.Choices;
import dev.wayfield.routing.fleet.guidance.Guide;
import dev.wayfield.routing.fleet.guidance.IdleGuide;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A member as the {@link MovePlanner} sees it for one round, and then its plan. */
public final class Mover {
  public static final int NO_GOAL = -1;

  final DeadEnds deadEnds;
  final Guide guide;
  final int goal;

  /** Where it is after each step of the window. */
  final int[] path = new int[MovePlanner.WINDOW + 1];

  /** Its place in the order of priority. */
  int rank;

  /** The sum of the regrets along its path. */
  int regret;

  private @Nullable IntPredicate firstSteps;
  private boolean fixed;

  /** Whether it and those that it pushes keep the paths that PIBT gave them. */
  boolean insists;

  /** The node that it chose for its first step, though it may have to wait for that. */
  int wanted;

  /** The mover whose push decided its first step, or itself. */
  int leader;

  public Mover(Network network, Guide guide, int node, int goal) {
    deadEnds = network.derived(DeadEnds.class, DeadEnds::new);
    this.guide = guide;
    this.goal = goal;
    path[0] = node;
  }

  /** One that stays on a node whatever happens. */
  public static Mover fixed(Network network, int node) {
    var mover = new Mover(network, new IdleGuide(network), node, NO_GOAL);
    mover.fixed = true;
    return mover;
  }

  /** Allows its first step only to the nodes that pass a test. */
  public void limitFirstStep(IntPredicate allowed) {
    firstSteps = allowed;
  }

  /** Makes those that it pushes give way, even if the window is too short to show the gain. */
  public void insist() {
    insists = true;
  }

  /** The node that it would take now if it could follow another into that. */
  public int wanted() {
    return wanted;
  }

  public int node() {
    return path[0];
  }

  /** Where it should go now. That is {@link #node} if it should wait. */
  public int next() {
    return path[1];
  }

  /** Where it should be after so many steps, up to {@link MovePlanner#WINDOW}. */
  public int after(int steps) {
    return path[steps];
  }

  boolean isFixed() {
    return fixed;
  }

  /** Whether it has reached its goal by a time of the window. */
  boolean hasArrived(int time) {
    for (int t = 1; t <= time; t++) {
      if (path[t] == goal) {
        return true;
      }
    }
    return false;
  }

  /** Its moves from a node at a time. */
  void choices(int node, int time, Choices choices) {
    if (fixed) {
      choices.clear(node, 0);
      return;
    }
    guide.choices(node, choices);
    if (time == 0 && firstSteps != null) {
      choices.retain(firstSteps);
    }
  }
}
