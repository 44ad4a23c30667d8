package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Link;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Brings links into the searches of a hierarchy, which has no arcs for them. The exit of a link
 * becomes one more start if the link is the lightest way there. That may make other links worth
 * taking, so it is repeated until none is. A search that runs backwards takes the links the other
 * way.
 */
final class LinkedStarts {
  /** The ends of each arc that links bring, side by side, and its weight. */
  private final IntArrayList ends = new IntArrayList();

  private final LongArrayList weights = new LongArrayList();

  /** For each start that was added, the state from which an arc led to it. */
  private final Int2IntMap entrances = new Int2IntOpenHashMap();

  private Seeds seeds;

  LinkedStarts(
      HierarchySearch search,
      CustomizedHierarchy hierarchy,
      StateNetwork states,
      Seeds starts,
      boolean backwards) {
    seeds = starts;
    listArcs(states, backwards);
    int[] targets = ends.toIntArray();

    boolean added;
    do {
      added = addExits(search.weights(hierarchy, seeds, targets, backwards));
    } while (added);
  }

  /** The starts that were given, and the exits. */
  Seeds seeds() {
    return seeds;
  }

  /** The state before one of the {@link #seeds}, or -1 if a route starts there. */
  int entranceTo(int state) {
    return entrances.getOrDefault(state, -1);
  }

  /** A state that only links lead to has no defined arcs, so all its arcs count. */
  private void listArcs(StateNetwork states, boolean backwards) {
    var nodes = new IntArrayList();
    for (Link link : states.nodes().links().all()) {
      nodes.add(link.from().node());
      nodes.add(link.to().node());
    }
    Adjacency.Index defined = states.definedArcs().graph().leaving();
    var arcs = new ArcBuffer();
    for (int state : states.affectedStates(IntSets.sortedDistinct(nodes))) {
      states.arcsFrom(state, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (Network.isLink(arcs.id(i)) || defined.degree(state) == 0) {
          ends.add(backwards ? arcs.node(i) : state);
          ends.add(backwards ? state : arcs.node(i));
          weights.add(arcs.weight(i));
        }
      }
    }
  }

  private boolean addExits(long[] toEnds) {
    var more = new Seeds.Builder();
    for (int i = 0; i < seeds.count(); i++) {
      more.add(seeds.state(i), seeds.weight(i));
    }
    boolean added = false;
    for (int arc = 0; arc < weights.size(); arc++) {
      long weight = toEnds[2 * arc] + weights.getLong(arc);
      if (weight < toEnds[2 * arc + 1] && more.add(ends.getInt(2 * arc + 1), weight)) {
        entrances.put(ends.getInt(2 * arc + 1), ends.getInt(2 * arc));
        added = true;
      }
    }
    seeds = more.build();
    return added;
  }
}
