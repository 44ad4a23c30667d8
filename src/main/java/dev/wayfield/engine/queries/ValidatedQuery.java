package dev.wayfield.engine.queries;

import dev.wayfield.engine.router.Destination;
import dev.wayfield.engine.router.Origin;
import dev.wayfield.engine.router.PlaceLookup;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query that has passed the {@link QueryValidator}.
 *
 * @param agent a request with the same agent, whose goal means nothing
 */
public record ValidatedQuery(Query query, ValidatedRequest agent) {
  private static final int LINKS_ALLOWED_FOR = 8;

  public static ValidatedQuery of(Query query) {
    return new ValidatedQuery(query, ValidatedRequest.of(anyRequestOf(query)));
  }

  /** A request that is valid if the fields which it shares with the query are. */
  static RouteRequest anyRequestOf(Query query) {
    return requestOf(query).setTo(Places.node("")).build();
  }

  private static RouteRequest.Builder requestOf(Query query) {
    return RouteRequest.newBuilder()
        .setAgent("")
        .setId(query.getId())
        .setTag(query.getTag())
        .setMap(query.getMap())
        .setMinMapVersion(query.getMinMapVersion())
        .setProfile(query.getProfile())
        .setRadius(query.getRadius())
        .setTurnCost(query.getTurnCost())
        .setFastest(query.getFastest())
        .setSnap(query.getSnap());
  }

  /** 0 for a reach. */
  static int columnsOf(Query query) {
    return query.getTargets().size() + query.getGoals().size();
  }

  static long entriesOf(Query query) {
    return (long) query.getSources().size() * columnsOf(query);
  }

  String map() {
    return agent.map();
  }

  /**
   * The highest cost that counts, as a network has it: for the fastest routes, that is not yet
   * seconds. It allows for rounding, so that three steps of 0.1 are within 0.3, also after a link
   * that costs nothing.
   */
  double maxCostOn(Network network, double costUnit) {
    Double within = query.getWithin();
    if (within == null) {
      return Double.POSITIVE_INFINITY;
    }
    double roundedUp = 0;
    for (Link link : network.links().all()) {
      roundedUp = Math.max(roundedUp, network.cost(link.weight()) - link.cost());
    }
    return within * costUnit * (1 + Layout.TIE)
        + (network.layout() instanceof MeshLayout ? 0 : LINKS_ALLOWED_FOR * roundedUp);
  }

  /** The request for a route to the place or goal of a column. */
  public ValidatedRequest requestTo(int column) {
    int targets = query.getTargets().size();
    RouteRequest.Builder request = requestOf(query);
    return ValidatedRequest.of(
        column < targets
            ? request.setTo(query.getTargets().get(column)).build()
            : request.setGoal(query.getGoals().get(column - targets)).build());
  }

  List<PlaceLookup.Endpoint<Origin>> sourcesIn(PlaceLookup places) {
    return IntStream.range(0, query.getSources().size())
        .mapToObj(i -> places.source("sources[" + i + "]", query.getSources().get(i)))
        .toList();
  }

  /** The targets, and then the goals. */
  List<PlaceLookup.Endpoint<Destination>> columnsIn(PlaceLookup places) {
    return Stream.concat(
            IntStream.range(0, query.getTargets().size())
                .mapToObj(i -> places.target("targets[" + i + "]", query.getTargets().get(i))),
            query.getGoals().stream().map(places::goal))
        .toList();
  }
}
