package dev.wayfield.engine.router;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.TestMaps;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.WorkMeter;
import org.junit.jupiter.api.Test;

/** The request is partial, so that a search which met a limit would have more to try. */
class RouteSearchTest {
  private final WorkMeter meter = new WorkMeter();
  private final LegFinder search = new SearchLegFinder(null, meter, node -> {});
  private int legsAskedFor;

  @Test
  void joinsALegToEachViaAndOneToTheGoal() {
    assertThat(route(search))
        .isInstanceOfSatisfying(FoundRoute.class, found -> assertThat(found.cost()).isEqualTo(5));
    assertThat(legsAskedFor).isEqualTo(3);
  }

  @Test
  void failsWithNoMoreSearchesOnceItsLegsHaveTakenTooMuchWork() {
    LegFinder laborious =
        (waypoints, from, to) -> {
          meter.add(50_000_000);
          return search.find(waypoints, from, to);
        };

    assertThat(route(laborious))
        .isEqualTo(
            new Refusal(Status.FAILED, "the route takes too much searching; ask for it in parts"));
    assertThat(legsAskedFor).isEqualTo(2);
  }

  @Test
  void failsWithNoMoreWorkOnceOneSearchHasMetItsLimit() {
    assertThat(route((waypoints, from, to) -> new LegResult.OverBudget("too far")))
        .isEqualTo(new Refusal(Status.FAILED, "too far"));
    assertThat(legsAskedFor).isOne();
    assertThat(meter.total()).isZero();
  }

  private RouteResult route(LegFinder legs) {
    RouteRequest request =
        JsonEvents.request(
            "'agent':'a','map':'m','to':{'x':3,'y':0},'via':[{'x':2,'y':0},{'x':1,'y':0}],'partial':true");
    var waypoints =
        new Waypoints(
            PlaceMatcher.of(ValidatedRequest.of(request), TestMaps.drawn("....")),
            JsonEvents.at(0, 0),
            null,
            0,
            null);
    assertThat(waypoints.resolve(0)).isEmpty();
    LegFinder counted =
        (all, from, to) -> {
          legsAskedFor++;
          return legs.find(all, from, to);
        };
    return new RouteSearch(waypoints, counted, null, new ClosureExits(meter), meter).run();
  }
}
