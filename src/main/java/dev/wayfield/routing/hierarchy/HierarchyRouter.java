package dev.wayfield.routing.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds routes and rows of matrices on a live graph, through its hierarchy. The work that it counts
 * depends on the hierarchy and the network as it is now, and leaves out catching up with edits. One
 * thread owns it.
 */
public final class HierarchyRouter {
  /** Each link adds to the work of every search. With more directions than this, A* is quicker. */
  private static final int MAX_LINKS = 64;

  private final HierarchySearch search = new HierarchySearch();

  /** Whether a hierarchy of these states could serve them now. */
  public static boolean canServe(StateNetwork states) {
    return states.nodes().layout() instanceof GraphLayout
        && states.hasPackedArcs()
        && states.nodes().links().all().size() <= MAX_LINKS;
  }

  /** A lightest route. The query's observer is not told of anything. */
  public SearchResult find(CustomizedHierarchy hierarchy, SearchQuery query) {
    StateNetwork states = query.states();
    hierarchy.catchUp(states);
    Seeds goals = query.goalSeeds().openIn(states);
    int[] path =
        states.nodes().links().isEmpty()
            ? search.path(hierarchy, query.startSeeds(), goals)
            : path(
                hierarchy,
                new LinkedStarts(search, hierarchy, states, query.startSeeds(), false),
                goals);
    return path == null
        ? new SearchResult.Unreachable(search.takeWork())
        : new SearchResult.Found(path, search.takeWork());
  }

  /** Finds the stretches between links, from the last to the first. */
  private int @Nullable [] path(CustomizedHierarchy hierarchy, LinkedStarts starts, Seeds goals) {
    int[] path = search.path(hierarchy, starts.seeds(), goals);
    while (path != null && starts.entranceTo(path[0]) >= 0) {
      Seeds entrance = Seeds.of(starts.entranceTo(path[0]));
      path =
          ArrayUtils.addAll(requireNonNull(search.path(hierarchy, starts.seeds(), entrance)), path);
    }
    return path;
  }

  /**
   * The weight from {@code one} to each of {@code many}, or {@code backwards} from each to it. With
   * no route it is {@link Network#NO_WAY}.
   *
   * @param work is told of the work that this took
   */
  public long[] weights(
      CustomizedHierarchy hierarchy,
      StateNetwork states,
      Seeds one,
      List<Seeds> many,
      boolean backwards,
      LongConsumer work) {
    hierarchy.catchUp(states);
    Seeds seeds = one.openIn(states);
    if (!states.nodes().links().isEmpty()) {
      seeds = new LinkedStarts(search, hierarchy, states, seeds, backwards).seeds();
    }
    var ends = new IntArrayList();
    many.forEach(place -> ends.addElements(ends.size(), place.states()));
    long[] toEnds = search.weights(hierarchy, seeds, ends.toIntArray(), backwards);
    work.accept(search.takeWork());
    long[] weights = new long[many.size()];
    for (int place = 0, end = 0; place < weights.length; place++) {
      weights[place] = Network.NO_WAY;
      for (int i = 0; i < many.get(place).count(); i++) {
        weights[place] = Math.min(weights[place], toEnds[end++] + many.get(place).weight(i));
      }
    }
    return weights;
  }
}
