package dev.wayfield.planner.trips;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.planner.Events;
import dev.wayfield.planner.routing.Refusal;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each state is checked on a trip that was restored from its stored form. */
class TripTest {
  private static final RouteDecision.NoRoute UNREACHABLE =
      new RouteDecision.NoRoute(new Refusal(Status.UNREACHABLE, "no"), null, 0, Watch.EVERYTHING);

  private final Trip trip =
      new Trip(1, Wish.of(Events.request("'agent':'a','map':'m','to':{'x':3,'y':0}")), 1_000);

  @Test
  void aNewTripThatWasPendingIsStillNew() {
    trip.defer(Trigger.REQUEST, 4);
    Trip restored = restored();

    assertThat(restored.pendingTurn()).isEqualTo(4);
    assertThat(restored.resume()).isEqualTo(Trigger.REQUEST);
    assertThat(restored.isPending()).isFalse();
    assertThat(restored.isUnderWay()).isFalse();
  }

  @Test
  void aPendingTripResumesWithItsStatusAndItsLatestTrigger() {
    trip.onNoRoute(UNREACHABLE);
    trip.defer(Trigger.TARGET_MOVED, 1);
    trip.defer(Trigger.mapChange("c"), 1);
    Trip restored = restored();

    assertThat(restored.isActive()).isFalse();
    assertThat(restored.resume()).isEqualTo(Trigger.mapChange("c"));
    assertThat(restored.isActive()).isTrue();
    assertThat(restored.hasStatus(Status.UNREACHABLE)).isTrue();
  }

  @Test
  void theSameRefusalAgainIsNoChange() {
    assertThat(trip.onNoRoute(UNREACHABLE)).isTrue();
    assertThat(restored().onNoRoute(UNREACHABLE)).isFalse();
  }

  private Trip restored() {
    var store = new Ledger(new MemoryStore());
    var trips = new TripStore(store);
    trips.putWithoutRoute(trip);
    trips.putProgress(trip);
    store.commit();
    List<Trip> loaded = new ArrayList<>();
    trips.load(store.load(), loaded::add);
    assertThat(loaded).hasSize(1);
    return loaded.get(0);
  }
}
