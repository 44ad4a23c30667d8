package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.RoutingAlgorithm;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.SearchResult.Found;

/**
 * The {@code hubs} algorithm: from the start to its hub, across the hubs, and on to the goal. The
 * query is plain, and its goals are open.
 */
public record HubSearch(SearchQuery query, HubRouter router) implements RoutingAlgorithm {
  @Override
  public SearchResult find() {
    HubTables tables = HubTables.of(query.network());
    SearchResult across = router.findHubs(query, tables);
    if (!(across instanceof Found found)) {
      return across;
    }
    int[] hubs = found.path();
    PathJoiner path = router.newPath(query);
    path.append(tables.regions().pathToHub(query.start()));
    tables.appendLinks(hubs, 0, hubs.length - 1, path);
    path.append(cheapestPathToGoal(tables.regions(), hubs[hubs.length - 1]));
    return new Found(path.toFirstGoal(query), found.expanded());
  }

  private int[] cheapestPathToGoal(HubRegions regions, int hub) {
    int[] cheapest = {};
    long least = Network.NO_WAY;
    for (int goal : query.goals()) {
      if (regions.hubOf(goal) == hub) {
        int[] path = regions.pathFromHub(goal);
        long weight = query.network().weight(path, 0);
        if (weight < least) {
          cheapest = path;
          least = weight;
        }
      }
    }
    return cheapest;
  }
}
