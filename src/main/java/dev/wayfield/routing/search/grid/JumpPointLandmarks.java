package dev.wayfield.routing.search.grid;

import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lower bounds that know a grid's walls, so that jump point search stays out of dead ends. Two
 * cells are at least as far apart as their distances to any landmark differ.
 *
 * <p>The distances are those of the map as it was defined. Closures, new walls and wide agents only
 * make routes longer, so this is immutable, shared and needs no upkeep. It is not used while an
 * edit has opened a defined wall.
 */
public final class JumpPointLandmarks {
  private static final JumpPointLandmarks NONE = new JumpPointLandmarks(new int[0], 0);

  /** Sixteen fill one cache line. A larger map gets eight or four, and a huge one none. */
  private static final int MAX_LANDMARKS = 16;

  private static final int MAX_DISTANCES = 9 << 20;
  private static final int MIN_CELLS = 4096;
  private static final int SEEDS_TO_TRY = 4;

  /** For each cell, its weight to each landmark at a factor of one hundredth. */
  private final int[] distances;

  private final int count;

  private JumpPointLandmarks(int[] distances, int count) {
    this.distances = distances;
    this.count = count;
  }

  public static JumpPointLandmarks of(LiveGridNetwork network) {
    return network.hasOpenedWalls()
        ? NONE
        : network.layout().derived(JumpPointLandmarks.class, JumpPointLandmarks::select);
  }

  public long bytes() {
    return 4L * distances.length;
  }

  /** Consistent, for cells that are joined. */
  public int lowerBound(int from, int to) {
    int one = from * count;
    int other = to * count;
    // Unrolled by hand: a plain loop makes the whole search 4 to 14% slower.
    return switch (count) {
      case 0 -> 0;
      case 4 -> widestOfFour(one, other);
      case 8 -> widestOfEight(one, other);
      default -> Math.max(widestOfEight(one, other), widestOfEight(one + 8, other + 8));
    };
  }

  private int widestOfEight(int one, int other) {
    return Math.max(widestOfFour(one, other), widestOfFour(one + 4, other + 4));
  }

  private int widestOfFour(int one, int other) {
    int[] all = distances;
    return Math.max(
        Math.max(Math.abs(all[one] - all[other]), Math.abs(all[one + 1] - all[other + 1])),
        Math.max(Math.abs(all[one + 2] - all[other + 2]), Math.abs(all[one + 3] - all[other + 3])));
  }

  /** Each landmark is the cell farthest from those before it. */
  private static JumpPointLandmarks select(Layout grid) {
    int cells = grid.nodeCount();
    int count = Math.min(MAX_LANDMARKS, Integer.highestOneBit(MAX_DISTANCES / cells));
    if (cells < MIN_CELLS || count < MAX_LANDMARKS / 4) {
      return NONE;
    }
    Network defined = new LiveMap(grid).network().bare();
    var builder = new TableBuilder();
    int[] distances = new int[cells * count];
    int[] toNearest = distancesInLargeComponent(defined, builder);
    for (int i = 0; i < count; i++) {
      int[] toLandmark = distancesTo(farthest(toNearest), defined, builder);
      for (int cell = 0; cell < cells; cell++) {
        distances[cell * count + i] = toLandmark[cell];
        toNearest[cell] = i == 0 ? toLandmark[cell] : Math.min(toNearest[cell], toLandmark[cell]);
      }
    }
    return new JumpPointLandmarks(distances, count);
  }

  /** The distances to some cell of a large component. */
  private static int[] distancesInLargeComponent(Network defined, TableBuilder builder) {
    int[] open = IntStream.range(0, defined.nodeCount()).filter(defined::isOpen).toArray();
    int[] best = new int[defined.nodeCount()];
    long mostReached = 0;
    for (int seed = 1; seed <= SEEDS_TO_TRY && 2 * mostReached < open.length; seed++) {
      int[] found = distancesTo(open[seed * open.length / (SEEDS_TO_TRY + 1)], defined, builder);
      long reached = Arrays.stream(found).filter(distance -> distance > 0).count();
      if (reached > mostReached) {
        mostReached = reached;
        best = found;
      }
    }
    return best;
  }

  /** Cells that cannot reach the landmark get 0, so the bound between any two of them is 0. */
  private static int[] distancesTo(int landmark, Network defined, TableBuilder builder) {
    var table = new DistanceTable(defined, new int[] {landmark}, builder);
    int factor = defined.cheapestFactor();
    int[] distances = new int[defined.nodeCount()];
    for (int cell = 0; cell < distances.length; cell++) {
      long weight = table.weightFrom(cell);
      distances[cell] =
          weight == Network.NO_WAY ? 0 : (int) Math.min(weight / factor, Integer.MAX_VALUE);
    }
    return distances;
  }

  private static int farthest(int[] distances) {
    int farthest = 0;
    for (int cell = 1; cell < distances.length; cell++) {
      farthest = distances[cell] > distances[farthest] ? cell : farthest;
    }
    return farthest;
  }
}
