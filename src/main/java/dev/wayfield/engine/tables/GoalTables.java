package dev.wayfield.engine.tables;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.table.DistanceTable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** The tables that serve one goal: one, or for points on a two-way edge, one for each end. */
public record GoalTables(List<DistanceTable> tables) {
  /** A cheapest route: where it enters which table, and its whole weight. */
  public record Entrance(DistanceTable table, int start, long weight) {
    public int[] path() {
      return table.pathFrom(start);
    }
  }

  /** Empty if no route leads from the starts to the goals, which must be those of its key. */
  public Optional<Entrance> cheapest(Seeds starts, Seeds goals) {
    return cheapest(
        starts,
        index -> {
          int[] nodes = tables.get(index).goals();
          return nodes.length == 1 ? goals.weightOf(nodes[0]) : 0;
        });
  }

  /** The same, given the weight that is left at the end of each table. */
  public Optional<Entrance> cheapest(Seeds starts, IntToLongFunction rest) {
    Entrance best = null;
    for (int index = 0; index < tables.size(); index++) {
      DistanceTable table = tables.get(index);
      long last = rest.applyAsLong(index);
      for (int i = 0; i < starts.count() && last < Network.NO_WAY; i++) {
        long between = table.weightFrom(starts.state(i));
        long weight = starts.weight(i) + between + last;
        if (between < Network.NO_WAY && (best == null || weight < best.weight)) {
          best = new Entrance(table, starts.state(i), weight);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** The weight from a state to the nearest node that any of the tables leads to. */
  public long weightFrom(int state) {
    long least = Network.NO_WAY;
    for (DistanceTable table : tables) {
      least = Math.min(least, table.weightFrom(state));
    }
    return least;
  }
}
