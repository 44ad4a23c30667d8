package dev.wayfield.routing.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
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
                hierarchy, new LinkedStarts(search, hierarchy, states, query.startSeeds()), goals);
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

  /** Prepares for the weights from many starts to the same states. It holds until the next edit. */
  public Targets targets(CustomizedHierarchy hierarchy, StateNetwork states, int[] targets) {
    hierarchy.catchUp(states);
    return new Targets(hierarchy, states, targets);
  }

  /** The columns of a matrix. */
  public final class Targets {
    private final CustomizedHierarchy hierarchy;
    private final StateNetwork states;
    private final int[] targets;
    private final int[] above;

    private Targets(CustomizedHierarchy hierarchy, StateNetwork states, int[] targets) {
      this.hierarchy = hierarchy;
      this.states = states;
      this.targets = targets;
      above = search.ancestors(hierarchy.shape, targets);
      // A restored planner prepares again, so this must not count.
      search.takeWork();
    }

    /** The weight to each from some open starts, or {@link Network#NO_WAY}. */
    public long[] weightsFrom(Seeds starts, LongConsumer work) {
      Seeds all =
          states.nodes().links().isEmpty()
              ? starts
              : new LinkedStarts(search, hierarchy, states, starts).seeds();
      long[] weights = search.weights(hierarchy, all, targets, above);
      work.accept(search.takeWork());
      return weights;
    }
  }
}
