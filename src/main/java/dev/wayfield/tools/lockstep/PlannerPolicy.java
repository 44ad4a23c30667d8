package dev.wayfield.tools.lockstep;

import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.guidance.Guidance;
import dev.wayfield.routing.fleet.pibt.MovePlanner;
import dev.wayfield.routing.fleet.pibt.Mover;
import dev.wayfield.routing.fleet.pibt.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lets the planner and the guidance of live fleets choose the steps of a lock-step run. */
public final class PlannerPolicy implements LockStepRun.Policy {
  private final Network network;
  private final Guidance guidance;
  private final MovePlanner planner;
  private long steps;

  public PlannerPolicy(Layout layout, Guidance guidance) {
    network = new LiveMap(layout).network();
    this.guidance = guidance;
    planner = new MovePlanner(layout, Traffic.LOCK_STEP);
  }

  @Override
  public int[] step(int[] nodes, int[] goals, int[] ages) {
    boolean crowded = Guidance.isCrowded(network.layout(), nodes.length);
    long[] oldestFirst = new long[nodes.length];
    Arrays.setAll(oldestFirst, agent -> (long) -ages[agent] << 32 | agent);
    Arrays.sort(oldestFirst);
    List<Mover> movers = new ArrayList<>(nodes.length);
    for (long key : oldestFirst) {
      int agent = (int) key;
      movers.add(
          new Mover(
              network,
              guidance.toward(goals[agent], network, crowded),
              nodes[agent],
              goals[agent]));
    }
    planner.plan(movers, steps++);
    int[] next = new int[nodes.length];
    for (int rank = 0; rank < next.length; rank++) {
      next[(int) oldestFirst[rank]] = movers.get(rank).next();
    }
    return next;
  }
}
