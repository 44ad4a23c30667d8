package dev.wayfield.map.network;

import dev.wayfield.map.IntSets;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The starts or the goals of a search: states, each with a weight that a route pays for starting or
 * ending there. A point along an edge, for example, is that edge's two ends, each with its share of
 * the edge.
 */
public final class Seeds {
  private final int[] states;

  /** Null if all are 0. */
  private final long @Nullable [] weights;

  private Seeds(int[] states, long @Nullable [] weights) {
    this.states = states;
    this.weights = weights;
  }

  /** Seeds of weight 0. The states must be sorted, and the array is kept. */
  public static Seeds of(int... states) {
    return new Seeds(states, null);
  }

  /** The states must be sorted and distinct, and no weight negative. The arrays are kept. */
  public static Seeds weighted(int[] states, long[] weights) {
    if (states.length != weights.length) {
      throw new IllegalArgumentException("each seed needs one weight");
    }
    for (int i = 0; i < states.length; i++) {
      if (weights[i] < 0 || weights[i] >= Network.NO_WAY) {
        throw new IllegalArgumentException("state " + states[i] + " has the weight " + weights[i]);
      }
      if (i > 0 && states[i] <= states[i - 1]) {
        throw new IllegalArgumentException("state " + states[i] + " is out of order");
      }
    }
    return new Seeds(states, Arrays.stream(weights).allMatch(w -> w == 0) ? null : weights);
  }

  public int count() {
    return states.length;
  }

  public int state(int index) {
    return states[index];
  }

  public long weight(int index) {
    return weights == null ? 0 : weights[index];
  }

  /** Sorted. Not to be changed. */
  public int[] states() {
    return states;
  }

  /** Whether any weight is above 0. */
  public boolean isWeighted() {
    return weights != null;
  }

  public boolean contains(int state) {
    return IntSets.contains(states, state);
  }

  /** The weight of a state, or {@link Network#NO_WAY} if it is not a seed. */
  public long weightOf(int state) {
    int index = Arrays.binarySearch(states, state);
    return index < 0 ? Network.NO_WAY : weight(index);
  }

  /** The seeds that are open in a network. */
  public Seeds openIn(StateNetwork network) {
    if (states.length == 1 && network.isOpen(states[0])) {
      return this;
    }
    int[] open = Arrays.stream(states).filter(network::isOpen).toArray();
    return isWeighted()
        ? weighted(open, Arrays.stream(open).mapToLong(this::weightOf).toArray())
        : of(open);
  }

  /** Collects seeds in any order. Each state keeps its least weight. */
  public static final class Builder {
    private final SortedMap<Integer, Long> weights = new TreeMap<>();

    /**
     * False if the state has as low a weight already, or this is {@link Network#NO_WAY} or more.
     */
    public boolean add(int state, long weight) {
      boolean lighter = weight < weights.getOrDefault(state, Network.NO_WAY);
      if (lighter) {
        weights.put(state, weight);
      }
      return lighter;
    }

    /** Adds other seeds, each with more weight. */
    public Builder addAll(Seeds seeds, long extra) {
      for (int i = 0; i < seeds.count(); i++) {
        add(seeds.state(i), seeds.weight(i) + extra);
      }
      return this;
    }

    public Seeds build() {
      return weighted(
          weights.keySet().stream().mapToInt(Integer::intValue).toArray(),
          weights.values().stream().mapToLong(Long::longValue).toArray());
    }
  }

  /** The least sum of a seed's weight and its state's, or {@link Network#NO_WAY}. */
  public long lightestBy(IntToLongFunction weightOfState) {
    long least = Network.NO_WAY;
    for (int i = 0; i < states.length; i++) {
      least = Math.min(least, weightOfState.applyAsLong(states[i]) + weight(i));
    }
    return least;
  }
}
