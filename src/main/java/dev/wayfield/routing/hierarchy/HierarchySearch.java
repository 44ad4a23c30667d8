package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds lightest paths and weights in hierarchies, as if there were no links. It owns the memory
 * that its searches reuse, so one thread owns it.
 */
final class HierarchySearch {
  /** Relaxing this many arcs takes about as long as A* takes to expand a node. */
  private static final int ARCS_PER_WORK = 48;

  /** Taking a vertex or unpacking an arc counts as relaxing this many. */
  private static final int ARCS_PER_VERTEX = 8;

  private final UpwardSearch forward = new UpwardSearch(false);
  private final UpwardSearch backward = new UpwardSearch(true);
  private final IntArrayList listing = new IntArrayList();
  private boolean[] listed = {};
  private long arcs;

  /** The work done since the last call. */
  long takeWork() {
    long work = 1 + arcs / ARCS_PER_WORK;
    arcs = 0;
    return work;
  }

  /** The states of a lightest path, or null if there is none. */
  int @Nullable [] path(CustomizedHierarchy hierarchy, Seeds starts, Seeds goals) {
    int[] reached = ancestors(hierarchy.shape, ArrayUtils.addAll(starts.states(), goals.states()));
    // The lowest come first, so that a short route is found early, and bounds the rest.
    Arrays.sort(reached);
    forward.start(hierarchy.shape, starts);
    backward.start(hierarchy.shape, goals);
    long best = Network.NO_WAY;
    int top = -1;
    for (int index = 0; index < reached.length; index++) {
      long there = forward.weights[reached[index]];
      long onward = backward.weights[reached[index]];
      if (there + onward < best) {
        best = there + onward;
        top = index;
      }
      arcs += there < best ? forward.relax(hierarchy, reached[index]) : 0;
      arcs += onward < best ? backward.relax(hierarchy, reached[index]) : 0;
    }
    int[] path =
        top < 0
            ? null
            : unpack(
                hierarchy,
                forward.descend(hierarchy, starts, reached, top),
                backward.descend(hierarchy, goals, reached, top));
    forward.clear(reached);
    backward.clear(reached);
    return path;
  }

  /** Both lists begin at the highest vertex of the path. */
  private int[] unpack(CustomizedHierarchy hierarchy, IntArrayList toStart, IntArrayList toGoal) {
    listing.clear();
    listing.add(hierarchy.shape.states[toStart.topInt()]);
    for (int i = toStart.size() - 1; i > 0; i--) {
      hierarchy.unpack(toStart.getInt(i), toStart.getInt(i - 1), listing);
    }
    for (int i = 1; i < toGoal.size(); i++) {
      hierarchy.unpack(toGoal.getInt(i - 1), toGoal.getInt(i), listing);
    }
    arcs += (long) ARCS_PER_VERTEX * listing.size();
    return listing.toIntArray();
  }

  /**
   * The weight from some seeds to each of some states, or {@code backwards} from each to them. It
   * climbs from the seeds, and then comes down through the ancestors of those states (RPHAST:
   * Delling, Goldberg and Werneck, 2011).
   */
  long[] weights(CustomizedHierarchy hierarchy, Seeds seeds, int[] states, boolean backwards) {
    ContractionHierarchy shape = hierarchy.shape;
    UpwardSearch search = backwards ? backward : forward;
    int[] reached = ancestors(shape, seeds.states());
    search.start(shape, seeds);
    for (int index = reached.length - 1; index >= 0; index--) {
      arcs += search.relax(hierarchy, reached[index]);
    }
    int[] above = ancestors(shape, states);
    for (int vertex : above) {
      arcs += search.settleFromAbove(hierarchy, vertex);
    }
    long[] found = new long[states.length];
    Arrays.setAll(found, i -> search.weights[shape.ranks[states[i]]]);
    search.clear(reached);
    search.clear(above);
    return found;
  }

  /**
   * The vertices of some states, and all above them in the elimination tree, each after its parent.
   */
  private int[] ancestors(ContractionHierarchy shape, int[] states) {
    if (listed.length < shape.vertexCount()) {
      listed = new boolean[shape.vertexCount()];
    }
    listing.clear();
    for (int state : states) {
      int first = listing.size();
      for (int vertex = shape.ranks[state];
          vertex != ContractionHierarchy.NONE && !listed[vertex];
          vertex = shape.parent(vertex)) {
        listed[vertex] = true;
        listing.add(vertex);
      }
      IntArrays.reverse(listing.elements(), first, listing.size());
    }
    int[] vertices = listing.toIntArray();
    for (int vertex : vertices) {
      listed[vertex] = false;
    }
    arcs += (long) ARCS_PER_VERTEX * vertices.length;
    return vertices;
  }
}
