package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.routing.Refusal;
import dev.wayfield.planner.routing.Router;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.routing.WorkMeter;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.MemoryStore;
import java.util.function.IntConsumer;

/** Answers one request on a map that no planner owns, to show how its search goes. */
public final class Probe {
  private Probe() {}

  /** The answer, by search alone, with map version 0. {@code expanded} hears of the search. */
  public static FullPath route(LiveMap live, RouteRequest asked, IntConsumer expanded) {
    RouteRequest request = RouteRequest.newBuilder(asked).setAnswer(AnswerKind.FULL_PATH).build();
    Advice advice;
    try {
      var trip = new Trip(0, Wish.of(request, Limits.DEFAULTS.forPlanner().build()), 0);
      advice = new Navigator(router(live, expanded), trip, live, null).advise(Cause.REQUEST);
    } catch (Refusal refusal) {
      advice = Advice.without(refusal.status(), refusal.reason(), null);
    }
    var occasion = new Replies.Occasion(Cause.REQUEST, null, 0);
    var answer = new Replies(request, requireNonNull(advice), occasion).answer(true);
    return requireNonNull(requireNonNull(answer).fullPath());
  }

  /** Its cache has no budget, so it never holds a table. */
  private static Router router(LiveMap live, IntConsumer expanded) {
    var ledger = new Ledger(new MemoryStore());
    var meter = new WorkMeter();
    var noTrips = new Trips(ledger, ledger.load(), name -> live);
    return new Router(new TableCache(ledger, name -> live, noTrips, meter), meter, expanded);
  }
}
