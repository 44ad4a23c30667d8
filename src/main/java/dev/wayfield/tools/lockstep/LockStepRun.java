package dev.wayfield.tools.lockstep;

import dev.wayfield.formats.FleetInstance;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Runs an instance by the rules of the benchmarks: all agents step at once, and one on its goal
 * gets the next.
 */
public final class LockStepRun {
  /** Chooses every agent's next node. */
  public interface Policy {
    /**
     * Changes none of the arrays.
     *
     * @param ages how many steps each agent has had its goal
     */
    int[] step(int[] nodes, int[] goals, int[] ages);
  }

  private final FleetInstance instance;
  private final Policy policy;
  private final StepChecker checker;
  private final int[] goals;
  private final int[] ages;
  private final int[] finished;
  private int[] nodes;
  private int steps;
  private long tasks;
  private int longestTask;
  private long nanos;
  private long worstNanos;

  public LockStepRun(FleetInstance instance, Policy policy) {
    this.instance = instance;
    this.policy = policy;
    checker = new StepChecker(instance);
    nodes = instance.starts();
    goals = IntStream.range(0, nodes.length).map(agent -> instance.goal(agent, 0)).toArray();
    ages = new int[nodes.length];
    finished = new int[nodes.length];
  }

  /**
   * Takes one step, and gives out new goals.
   *
   * @throws IllegalStepException if the policy breaks a rule
   */
  public void step() {
    long start = System.nanoTime();
    int[] next = policy.step(nodes, goals, ages);
    long took = System.nanoTime() - start;
    nanos += took;
    worstNanos = Math.max(worstNanos, took);
    checker.check(++steps, nodes, next);
    nodes = next;
    for (int agent = 0; agent < nodes.length; agent++) {
      longestTask = Math.max(longestTask, ++ages[agent]);
      if (nodes[agent] == goals[agent]) {
        tasks++;
        ages[agent] = 0;
        goals[agent] = instance.goal(agent, ++finished[agent]);
      }
    }
  }

  /** Each agent's cell, as the instance's files number them. */
  public IntStream cells() {
    return Arrays.stream(nodes).map(instance::cellOf);
  }

  public long tasks() {
    return tasks;
  }

  /** In steps. A task that is not finished counts as far as it has come. */
  public int longestTask() {
    return longestTask;
  }

  /** The policy's time for a step. */
  public double meanMillis() {
    return steps == 0 ? 0 : (double) nanos / 1e6 / steps;
  }

  public double worstMillis() {
    return (double) worstNanos / 1e6;
  }
}
