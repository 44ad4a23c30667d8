package dev.wayfield.search.hubs;

import dev.wayfield.map.Network;
import dev.wayfield.queue.NodeHeap;
import dev.wayfield.search.Estimate;
import dev.wayfield.search.Query;
import dev.wayfield.search.SearchResult;
import dev.wayfield.search.SearchResult.Found;
import dev.wayfield.search.SearchTree;
import java.util.Arrays;
import java.util.function.Function;

/** Finds routes from {@link HubTables}. Every goal of a query must be open. One thread owns it. */
public final class HubRouter {
  /** A person needs the hubs at both ends, and one more inside each to aim for. */
  private static final int MIN_HUBS_FOR_PEOPLE = 4;

  private final SearchTree tree;
  private final Function<Query, Estimate> estimates;
  private final Function<Query, SearchResult> perfectRoutes;
  private final NodeHeap frontier = new NodeHeap();
  private final Walk walk = new Walk();

  /**
   * A router that borrows a tree while it runs.
   *
   * @param estimates gives a consistent estimate for a query
   * @param perfectRoutes finds a cheapest path
   */
  public HubRouter(
      SearchTree tree,
      Function<Query, Estimate> estimates,
      Function<Query, SearchResult> perfectRoutes) {
    this.tree = tree;
    this.estimates = estimates;
    this.perfectRoutes = perfectRoutes;
  }

  /** From the start to its hub, across the hubs, and down to the goal. */
  public SearchResult byTables(Query query) {
    HubTables tables = HubTables.of(query.network());
    SearchResult across = findHubs(query, tables);
    if (!(across instanceof Found found)) {
      return across;
    }
    int[] hubs = found.path();
    walk.start(query);
    walk.follow(tables.regions().wayToHub(query.start()));
    followLinks(tables, hubs, 0, hubs.length - 1);
    walk.follow(cheapestWayDown(query, tables.regions(), hubs[hubs.length - 1]));
    return new Found(walk.toFirstGoal(query), found.expanded());
  }

  /** A perfect route to the second hub, the tables to the last but one, and a perfect route on. */
  public SearchResult asPeopleDo(Query query) {
    HubTables tables = HubTables.of(query.network());
    SearchResult across = findHubs(query, tables);
    if (!(across instanceof Found found)) {
      return across;
    }
    int[] hubs = found.path();
    if (hubs.length < MIN_HUBS_FOR_PEOPLE) {
      Found whole = perfectRoute(query);
      return new Found(whole.path(), found.expanded() + whole.expanded());
    }
    Found first = perfectRoute(query.between(query.start(), hubs[1]));
    Found last = perfectRoute(query.between(hubs[hubs.length - 2], query.goals()));
    walk.start(query);
    walk.follow(first.path());
    followLinks(tables, hubs, 1, hubs.length - 2);
    walk.follow(last.path());
    return new Found(
        walk.toFirstGoal(query), found.expanded() + first.expanded() + last.expanded());
  }

  /** The memory that it holds, apart from the tree that it borrows. */
  public long bytes() {
    return walk.bytes();
  }

  /** The hubs have shown that there is one. */
  private Found perfectRoute(Query query) {
    return (Found) perfectRoutes.apply(query);
  }

  /** A* over the links, from the start's hub to the nearest hub of a goal. Its path lists hubs. */
  private SearchResult findHubs(Query query, HubTables tables) {
    Regions regions = tables.regions();
    int[] goalHubs = Arrays.stream(query.goals()).map(regions::hubOf).sorted().toArray();
    Query across = query.between(regions.hubOf(query.start()), goalHubs);
    Estimate estimate = estimates.apply(across);
    tree.reset(query.network().nodeCount(), across.start());
    frontier.clear();
    frontier.add(across.start(), 0, 0);
    long expanded = 0;
    while (!frontier.isEmpty()) {
      int hub = frontier.pop();
      if (!tree.settle(hub)) {
        continue;
      }
      expanded++;
      query.observer().accept(hub);
      if (across.isGoal(hub)) {
        return new Found(tree.pathTo(hub), expanded);
      }
      long weight = tree.weight(hub);
      for (Link link : tables.linksFrom(hub)) {
        long viaHub = weight + link.weight();
        if (tree.improve(link.hub(), viaHub, hub)) {
          long rest = estimate.from(link.hub());
          frontier.add(link.hub(), viaHub + rest, rest);
        }
      }
    }
    return new SearchResult.Unreachable(expanded);
  }

  private void followLinks(HubTables tables, int[] hubs, int first, int last) {
    for (int i = first; i < last; i++) {
      for (Link link : tables.linksFrom(hubs[i])) {
        if (link.hub() == hubs[i + 1]) {
          walk.follow(link.path());
        }
      }
    }
  }

  private static int[] cheapestWayDown(Query query, Regions regions, int hub) {
    int[] cheapest = {};
    long least = Network.NO_WAY;
    for (int goal : query.goals()) {
      if (regions.hubOf(goal) == hub) {
        int[] way = regions.wayFromHub(goal);
        long weight = query.network().weight(way, 0);
        if (weight < least) {
          cheapest = way;
          least = weight;
        }
      }
    }
    return cheapest;
  }
}
