package dev.wayfield.routing.leg;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.GridNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Builds a cheapest grid path from straight runs, and removes its staircases. When a new run has
 * the direction of the run before last, two of the three runs are swapped so that the parallel pair
 * joins, if the new path is open and costs no more.
 */
public final class StraightRuns {
  private final GridNetwork network;
  private final GridLayout grid;

  /** The cells before the last link. */
  private final IntArrayList earlier = new IntArrayList(0);

  private int start;
  private final IntArrayList directions = new IntArrayList();
  private final IntArrayList lengths = new IntArrayList();
  private int end;
  private int steps;

  public StraightRuns(GridNetwork network, int start) {
    this.network = network;
    this.grid = network.layout();
    this.start = start;
    this.end = start;
  }

  /** A path as cheap as this cheapest one, with no more turns. */
  public static int[] straighten(GridNetwork network, int[] path) {
    var runs = new StraightRuns(network, path[0]);
    boolean hasLinks = !network.links().isEmpty();
    for (int first = 0, last; first + 1 < path.length; first = last) {
      last = first + 1;
      if (hasLinks && network.linkTaken(path[first], path[last]) != null) {
        runs.addLink(path[last]);
        continue;
      }
      int offset = path[last] - path[first];
      while (last + 1 < path.length
          && path[last + 1] - path[last] == offset
          && !(hasLinks && network.linkTaken(path[last], path[last + 1]) != null)) {
        last++;
      }
      runs.add(network.layout().direction(offset), last - first);
    }
    return runs.toPath();
  }

  /** Goes on from the far end of a link. No run is swapped across one. */
  public void addLink(int farEnd) {
    earlier.addElements(earlier.size(), sinceLastLink());
    directions.clear();
    lengths.clear();
    steps = 0;
    start = farEnd;
    end = farEnd;
  }

  public void add(int direction, int length) {
    if (length == 0) {
      return;
    }
    int count = directions.size();
    if (count >= 1 && directions.topInt() == direction) {
      push(direction, length + pop());
    } else if (count < 2 || directions.peekInt(1) != direction) {
      push(direction, length);
    } else {
      addAfterParallelRun(direction, length);
    }
  }

  private void addAfterParallelRun(int direction, int length) {
    int middle = directions.topInt();
    int middleLength = pop();
    if (canSwap(end, middle, middleLength, direction, length)) {
      push(direction, length + pop());
      push(middle, middleLength);
      return;
    }
    int firstLength = pop();
    if (canSwap(end, direction, firstLength, middle, middleLength)) {
      add(middle, middleLength);
      add(direction, firstLength + length);
    } else {
      push(direction, firstLength);
      push(middle, middleLength);
      push(direction, length);
    }
  }

  /** Whether two runs from a cell can be taken in the other order at no extra cost. */
  private boolean canSwap(int from, int first, int firstLength, int second, int secondLength) {
    if (!isOpen(from, second, secondLength)
        || !isOpen(from + secondLength * grid.offset(second), first, firstLength)) {
      return false;
    }
    return network.isUniform()
        || weight(from, second, secondLength, first, firstLength)
            <= weight(from, first, firstLength, second, secondLength);
  }

  private boolean isOpen(int from, int direction, int length) {
    int offset = grid.offset(direction);
    for (int cell = from, left = length; left > 0; left--, cell += offset) {
      if ((network.exits(cell) >> direction & 1) == 0) {
        return false;
      }
    }
    return true;
  }

  private long weight(int from, int first, int firstLength, int second, int secondLength) {
    long sum = 0;
    int node = from;
    for (int step = 0; step < firstLength + secondLength; step++) {
      int direction = step < firstLength ? first : second;
      sum += network.stepWeight(node, direction);
      node += grid.offset(direction);
    }
    return sum;
  }

  private void push(int direction, int length) {
    directions.add(direction);
    lengths.add(length);
    end += length * grid.offset(direction);
    steps += length;
  }

  /** Removes the last run, and returns its length. */
  private int pop() {
    int length = lengths.popInt();
    end -= length * grid.offset(directions.popInt());
    steps -= length;
    return length;
  }

  public int[] toPath() {
    return earlier.isEmpty()
        ? sinceLastLink()
        : ArrayUtils.addAll(earlier.toIntArray(), sinceLastLink());
  }

  private int[] sinceLastLink() {
    int[] path = new int[steps + 1];
    int node = start;
    path[0] = node;
    for (int run = 0, index = 1; run < directions.size(); run++) {
      int offset = grid.offset(directions.getInt(run));
      for (int stop = index + lengths.getInt(run); index < stop; index++) {
        node += offset;
        path[index] = node;
      }
    }
    return path;
  }
}
