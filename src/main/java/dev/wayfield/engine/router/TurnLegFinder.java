package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableDemand;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.NodePath;
import dev.wayfield.map.turn.TurnCounter;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.connectivity.ReachableStates;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.LegEnd;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.WeightEstimator;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Extends routes whose turns have a cost or are forbidden. What a leg costs then depends on the one
 * before, so each search starts from all the routes so far at once.
 */
final class TurnLegFinder {
  private final Waypoints waypoints;
  private final Network network;
  private final RouteTurns turns;
  private final TurnNetwork states;
  private final SearchLegFinder search;
  private final @Nullable TableCache tables;
  private final WorkMeter meter;

  TurnLegFinder(
      Waypoints waypoints,
      RouteTurns turns,
      SearchLegFinder search,
      @Nullable TableCache tables,
      WorkMeter meter) {
    this.waypoints = waypoints;
    this.network = waypoints.network();
    this.turns = turns;
    this.states = turns.costs().on(network);
    this.search = search;
    this.tables = tables;
    this.meter = meter;
  }

  /**
   * The cheapest route for each way of arriving at a via, since any may be the best to go on from.
   */
  List<PartialRoute> toVia(List<PartialRoute> prefixes, Waypoint via) {
    var starts = new Starts(prefixes);
    Map<Approach, PartialRoute> arrivals = new LinkedHashMap<>();
    Consumer<PartialRoute> keep =
        route ->
            arrivals.merge(
                route.approach(), route, (old, other) -> other.cost() < old.cost() ? other : old);
    for (LegEnd end : LegEnd.at(via, Headings.ANY, network)) {
      prefixes.forEach(prefix -> direct(prefix, end).ifPresent(keep));
      for (int state :
          end.rest(states) < Network.NO_WAY ? end.seeds(states).states() : new int[0]) {
        if (starts.seeds.contains(state) || hasArcInto(state)) {
          search
              .findStates(waypoints, states, starts.seeds, states.reaching(state), null)
              .flatMap(path -> starts.join(path, end, false))
              .ifPresent(keep);
        }
      }
    }
    return List.copyOf(arrivals.values());
  }

  /** The cheapest route that ends at a waypoint, and there turns to a heading. */
  Optional<PartialRoute> toEnd(List<PartialRoute> prefixes, Waypoint to, double heading) {
    List<LegEnd> ends = LegEnd.at(to, heading, network);
    Optional<PartialRoute> round = find(new Starts(prefixes), to, ends);
    Optional<PartialRoute> best = Optional.empty();
    for (PartialRoute prefix : prefixes) {
      for (LegEnd end : ends) {
        Optional<PartialRoute> direct = direct(prefix, end);
        best = direct.isPresent() ? direct.get().orCheaper(best) : best;
      }
    }
    if (round.isPresent() && best.isPresent()) {
      return round.get().orCheaper(Optional.of(best.get().foundLike(round.get())));
    }
    return round.isPresent() ? round : best;
  }

  /** Adds its turns to a route that is just a leg out of a closure. */
  PartialRoute withTurnsOf(Leg exitLeg, PartialRoute out) {
    TurnCounter counter = turns.along(exitLeg, waypoints.approach());
    return out.turning(network.cost(counter.weight()), counter.approach());
  }

  /** The nodes at which some routes end, or to which they can go on. */
  BitSet reachableFrom(List<PartialRoute> prefixes) {
    BitSet nodes =
        ReachableStates.nodesFrom(
            states, new Starts(prefixes).seeds.states(), state -> meter.add(1));
    prefixes.stream()
        .filter(prefix -> prefix.end().edge() == null)
        .forEach(prefix -> nodes.set(prefix.end().node()));
    return nodes;
  }

  /** Reads the goal's tables. With none it searches, which counts toward them. */
  private Optional<PartialRoute> find(Starts starts, Waypoint to, List<LegEnd> ends) {
    TableKey key = waypoints.tableKey(to);
    if (tables == null || key == null || starts.seeds.count() == 0) {
      return search(starts, ends, null);
    }
    boolean avoids = waypoints.validated().request().getAvoid() != null;
    TableDemand demand = search.tableDemand(waypoints);
    if (!tables.acquire(key, demand)) {
      long before = meter.total();
      Optional<PartialRoute> found = search(starts, ends, null);
      if (!avoids) {
        tables.creditSearch(key, demand, meter.total() - before);
      }
      return found;
    }

    GoalTables toGoal = tables.tables(key);
    return toGoal
        .cheapest(starts.seeds, table -> ends.get(table).rest(states))
        .flatMap(
            entrance ->
                avoids
                    ? search(starts, ends, toGoal::weightFrom)
                    : starts.join(
                        entrance.path(),
                        ends.get(toGoal.tables().indexOf(entrance.table())),
                        true));
  }

  private Optional<PartialRoute> search(
      Starts starts, List<LegEnd> ends, @Nullable WeightEstimator guide) {
    var goals = new MergedSeeds<LegEnd>();
    ends.forEach(end -> goals.add(end.seeds(states), end.rest(states), end));
    return search
        .findStates(waypoints, states, starts.seeds, goals.seeds(), guide)
        .flatMap(path -> starts.join(path, goals.ownerOf(path[path.length - 1]), false));
  }

  /** The way to an end that reaches no further node, and so no state. */
  private Optional<PartialRoute> direct(PartialRoute prefix, LegEnd end) {
    Snap from = prefix.end();
    Optional<Leg> leg;
    if (from.edge() != null) {
      leg = waypoints.shaper().direct(network, from, end.target());
    } else if (end.follows(from.node()) && maySetOff(prefix, end.way())) {
      leg =
          Optional.of(
              search
                  .shape(
                      end.complete(NodePath.at(from.node())),
                      true,
                      false,
                      waypoints,
                      from,
                      end.target())
                  .leg());
    } else {
      leg = Optional.empty();
    }
    return leg.flatMap(
        found ->
            then(prefix, new LegResult.Found(found, found.cost(network, 0), true, false), end));
  }

  private boolean maySetOff(PartialRoute prefix, @Nullable EdgePoint way) {
    return way == null || states.maySetOff(way.from(), way.to(), prefix.approach());
  }

  private Optional<PartialRoute> then(PartialRoute prefix, LegResult.Found next, LegEnd end) {
    TurnCounter counter = turns.along(next.leg(), prefix.approach());
    Approach arrival = counter.approach();
    counter.face(end.heading());
    PartialRoute longer = prefix.then(next).turning(network.cost(counter.weight()), arrival);
    return Optional.of(longer).filter(route -> Double.isFinite(route.cost()));
  }

  private boolean hasArcInto(int state) {
    var arcs = new ArcBuffer();
    states.arcsInto(state, arcs);
    return arcs.count() > 0;
  }

  /** The states from which some routes go on, each weighted with how much its route has cost. */
  private final class Starts {
    final Seeds seeds;
    private final MergedSeeds<PartialRoute> routes = new MergedSeeds<>();

    Starts(List<PartialRoute> prefixes) {
      double least = prefixes.stream().mapToDouble(PartialRoute::cost).min().orElse(0);
      for (PartialRoute prefix : prefixes) {
        long extra = Math.round(network.layout().weightOf(prefix.cost() - least));
        routes.add(states.leaving(prefix.end(), prefix.approach()), extra, prefix);
      }
      seeds = routes.seeds();
    }

    /** The route that a path of states goes on from, with that path as its next leg. */
    Optional<PartialRoute> join(int[] path, LegEnd end, boolean fromTable) {
      PartialRoute prefix = routes.ownerOf(path[0]);
      NodePath nodes = end.complete(states.nodesOf(prefix.end(), prefix.approach(), path));
      boolean cheapest = fromTable || waypoints.validated().seeksCheapest(network);
      return then(
          prefix,
          search.shape(nodes, cheapest, fromTable, waypoints, prefix.end(), end.target()),
          end);
    }
  }

  /** Merges several sets of seeds, and remembers whose weight each state got. */
  private static final class MergedSeeds<T> {
    private final Seeds.Builder merged = new Seeds.Builder();
    private final Int2ObjectMap<T> owners = new Int2ObjectOpenHashMap<>();

    void add(Seeds seeds, long extra, T owner) {
      for (int i = 0; i < seeds.count(); i++) {
        if (merged.add(seeds.state(i), seeds.weight(i) + extra)) {
          owners.put(seeds.state(i), owner);
        }
      }
    }

    Seeds seeds() {
      return merged.build();
    }

    T ownerOf(int state) {
      return owners.get(state);
    }
  }
}
