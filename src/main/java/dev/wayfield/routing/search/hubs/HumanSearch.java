package dev.wayfield.routing.search.hubs;

import dev.wayfield.routing.search.RoutingAlgorithm;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.SearchResult.Found;
import java.util.function.Function;

/**
 * The {@code human} algorithm: an exact search to the second hub, the tables to the last hub but
 * one, and an exact search from there. The query is plain, and its goals are open.
 *
 * @param exactSearch gives the algorithm that finds a cheapest route for a query
 */
public record HumanSearch(
    SearchQuery query, HubRouter router, Function<SearchQuery, RoutingAlgorithm> exactSearch)
    implements RoutingAlgorithm {
  /** The hubs at both ends, and one next to each for the exact searches to aim at. */
  private static final int MIN_HUBS = 4;

  @Override
  public SearchResult find() {
    HubTables tables = HubTables.of(query.network());
    SearchResult across = router.findHubs(query, tables);
    if (!(across instanceof Found found)) {
      return across;
    }
    int[] hubs = found.path();
    if (hubs.length < MIN_HUBS) {
      Found whole = findExact(query);
      return new Found(whole.path(), found.expanded() + whole.expanded());
    }
    Found first = findExact(query.between(query.start(), hubs[1]));
    Found last = findExact(query.between(hubs[hubs.length - 2], query.goals()));
    PathJoiner path = router.newPath(query);
    path.append(first.path());
    tables.appendLinks(hubs, 1, hubs.length - 2, path);
    path.append(last.path());
    return new Found(
        path.toFirstGoal(query), found.expanded() + first.expanded() + last.expanded());
  }

  /** The route across the hubs has shown that there is one. */
  private Found findExact(SearchQuery part) {
    return (Found) exactSearch.apply(part).find();
  }
}
