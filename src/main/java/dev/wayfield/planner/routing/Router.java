package dev.wayfield.planner.routing;

import dev.wayfield.events.Status;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import dev.wayfield.search.Reach;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts legs together: out of a closure, through each via, and to the goal or as near as it gets.
 */
public final class Router {
  /**
   * Several seconds' worth. One search on the largest map is under it; many via places may not be.
   */
  private static final long MAX_WORK_PER_ROUTE = 80_000_000;

  private final LegFinder legs;
  private final Exits exits;
  private final WorkMeter meter;
  private long workLimit;

  /** A router that tells {@code observer} of each node that its searches expand. */
  public Router(TableCache tables, WorkMeter meter, IntConsumer observer) {
    this.legs = new LegFinder(tables, meter, observer);
    this.exits = new Exits(meter);
    this.meter = meter;
  }

  /**
   * The best route that the request's algorithm finds.
   *
   * @throws Refusal if there is none
   */
  public Plan plan(Ends ends) {
    workLimit = meter.total() + MAX_WORK_PER_ROUTE;
    Refusal shortfall = ends.blockedGoal();
    if (shortfall == null) {
      Draft whole = find(ends, ends.goal());
      if (whole != null) {
        return new Plan(whole, ends.viaPassed(), ends.goal(), null);
      }
      shortfall = new Refusal(Status.UNREACHABLE, "no open way leads to the goal");
    }
    if (ends.wish().request().getPartial()) {
      Stop nearest = nearestReachable(ends);
      Draft partial = nearest.nodes().length == 0 ? null : find(ends, nearest);
      if (partial != null) {
        return new Plan(partial, ends.viaPassed(), nearest, shortfall);
      }
    }
    throw shortfall;
  }

  /** Whether a chaser's table knows that this is still as good a step as any. */
  public boolean isGoodChaseStep(Ends ends, int from, int to) {
    return legs.isGoodChaseStep(ends, from, to);
  }

  private @Nullable Draft find(Ends ends, Stop goal) {
    if (ends.isCaught()) {
      return leadOut(ends, goal);
    }
    List<Draft> beginnings = new ArrayList<>(1);
    ends.starts().forEach(start -> beginnings.add(Draft.at(start)));
    return finish(ends, beginnings, goal);
  }

  /** Keeps the cheapest way to each place that a via snapped to, since any may prove best. */
  private @Nullable Draft finish(Ends ends, List<Draft> beginnings, Stop goal) {
    List<Draft> drafts = beginnings;
    for (Stop via : ends.stops().subList(0, ends.stops().size() - 1)) {
      List<Draft> longer = new ArrayList<>();
      for (Spot spot : via.spots()) {
        Draft best = extend(ends, drafts, Stop.at(ends.network().layout(), List.of(spot)));
        if (best != null) {
          longer.add(best);
        }
      }
      drafts = longer;
    }
    return extend(ends, drafts, goal);
  }

  private @Nullable Draft extend(Ends ends, List<Draft> drafts, Stop stop) {
    Draft best = null;
    for (Draft draft : drafts) {
      if (meter.total() > workLimit) {
        throw new Refusal(Status.FAILED, "the route takes too much searching; ask for it in parts");
      }
      LegFinder.Leg leg = legs.find(ends, draft.end(), stop);
      best = Draft.cheaper(best, leg == null ? null : draft.then(leg));
    }
    return best;
  }

  /** Takes the cheapest exits from which there is a route, and of those the cheapest in all. */
  private @Nullable Draft leadOut(Ends ends, Stop goal) {
    Spot start = ends.starts().get(0);
    Network inside = ends.withoutClosures();
    var deadEnds = new Reached(ends.network());
    Exits.Ways ways = exits.waysFrom(ends);
    for (List<Course> equal = ways.next(); !equal.isEmpty(); equal = ways.next()) {
      Draft best = null;
      for (Course wayOut : equal) {
        Spot exit = wayOut.last();
        if (!deadEnds.test(exit.node())) {
          Draft out = Draft.escape(start, exit, wayOut, wayOut.cost(inside, 0));
          Draft whole = finish(ends, List.of(out), goal);
          if (whole == null) {
            deadEnds.addFrom(exit.node());
          }
          best = Draft.cheaper(best, whole);
        }
      }
      if (best != null) {
        return best;
      }
    }
    return null;
  }

  private Reached reachableFromStart(Ends ends) {
    var reachable = new Reached(ends.network());
    if (ends.isCaught()) {
      Exits.Search search = exits.from(ends);
      for (int[] equal = search.next(); equal.length > 0; equal = search.next()) {
        for (int exit : equal) {
          reachable.addFrom(exit);
        }
      }
    } else {
      ends.starts().forEach(start -> reachable.addFrom(start.node()));
    }
    return reachable;
  }

  /** A via may snap to several places, and only those that can be reached lead on. */
  private Reached reachablePastVias(Ends ends) {
    Reached reachable = reachableFromStart(ends);
    for (Stop via : ends.stops().subList(0, ends.stops().size() - 1)) {
      var onward = new Reached(ends.network());
      Arrays.stream(via.nodes()).filter(reachable).forEach(onward::addFrom);
      reachable = onward;
    }
    return reachable;
  }

  private Stop nearestReachable(Ends ends) {
    Reached reachable = reachablePastVias(ends);
    IntPredicate counted =
        node -> {
          meter.add(1);
          return reachable.test(node);
        };
    return Stop.at(
        ends.network().layout(),
        ends.nearest(ends.goal().places(), Double.POSITIVE_INFINITY, counted));
  }

  /** All that can be reached from any of some nodes. */
  private final class Reached implements IntPredicate {
    private final Network network;
    private final List<IntPredicate> parts = new ArrayList<>();

    Reached(Network network) {
      this.network = network;
    }

    void addFrom(int node) {
      if (!test(node)) {
        meter.add(Reach.isKnown(network) ? 1 : network.nodeCount());
        parts.add(Reach.from(network, node));
      }
    }

    @Override
    public boolean test(int node) {
      for (IntPredicate part : parts) {
        if (part.test(node)) {
          return true;
        }
      }
      return false;
    }
  }
}
