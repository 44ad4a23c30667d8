package dev.wayfield.tools.lockstep;

import dev.wayfield.map.grid.GridLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;

/**
 * PIBT as first published, on breadth-first tables, with ties broken at random. It is the baseline.
 */
public final class PlainPibt implements LockStepRun.Policy {
  private final int[] offsets;

  /** By node; -1 for a wall. Tables list only open cells, so that those of a large instance fit. */
  private final int[] indexOf;

  private final int openCells;
  private final char[][] tables;
  private final int[] agentNow;
  private final int[] agentNext;
  private final Random random = new Random(0);
  private int[] nodes;
  private int[] goals;
  private int[] next;

  public PlainPibt(GridLayout grid) {
    offsets = new int[] {1, -1, grid.stride(), -grid.stride(), 0};
    BitSet walls = grid.definedWalls();
    indexOf = new int[grid.nodeCount()];
    int count = 0;
    for (int node = 0; node < indexOf.length; node++) {
      indexOf[node] = walls.get(node) ? -1 : count++;
    }
    openCells = count;
    tables = new char[indexOf.length][];
    agentNow = new int[indexOf.length];
    agentNext = new int[indexOf.length];
  }

  @Override
  public int[] step(int[] nodes, int[] goals, int[] ages) {
    this.nodes = nodes;
    this.goals = goals;
    next = new int[nodes.length];
    Arrays.fill(next, -1);
    Arrays.fill(agentNow, -1);
    Arrays.fill(agentNext, -1);
    long[] order = new long[nodes.length];
    for (int agent = 0; agent < nodes.length; agent++) {
      agentNow[nodes[agent]] = agent;
      order[agent] = (long) -ages[agent] << 32 | agent;
    }
    Arrays.sort(order);
    for (long key : order) {
      if (next[(int) key] < 0) {
        move((int) key);
      }
    }
    return next;
  }

  private boolean move(int agent) {
    char[] table = tableTo(goals[agent]);
    long[] choices = new long[offsets.length];
    int count = 0;
    for (int offset : offsets) {
      int node = nodes[agent] + offset;
      if (indexOf[node] >= 0) {
        choices[count++] =
            (long) table[indexOf[node]] << 40 | (long) random.nextInt(256) << 32 | node;
      }
    }
    Arrays.sort(choices, 0, count);
    for (int i = 0; i < count; i++) {
      int node = (int) choices[i];
      int other = agentNow[node];
      if (agentNext[node] < 0 && (other < 0 || other == agent || next[other] != nodes[agent])) {
        next[agent] = node;
        agentNext[node] = agent;
        if (other < 0 || next[other] >= 0 || move(other)) {
          return true;
        }
      }
    }
    next[agent] = nodes[agent];
    agentNext[nodes[agent]] = agent;
    return false;
  }

  private char[] tableTo(int goal) {
    if (tables[goal] == null) {
      char[] table = new char[openCells];
      int[] queue = new int[openCells];
      table[indexOf[goal]] = 1;
      queue[0] = goal;
      for (int head = 0, tail = 1; head < tail; head++) {
        for (int offset : offsets) {
          int node = queue[head] + offset;
          if (indexOf[node] >= 0 && table[indexOf[node]] == 0) {
            table[indexOf[node]] = (char) (table[indexOf[queue[head]]] + 1);
            queue[tail++] = node;
          }
        }
      }
      tables[goal] = table;
    }
    return tables[goal];
  }
}
