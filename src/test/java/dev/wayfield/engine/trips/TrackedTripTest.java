package dev.wayfield.engine.trips;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each state is checked on a trip that was restored from its stored form. */
class TrackedTripTest {
  private static final RouteDecision.NoRoute UNREACHABLE =
      new RouteDecision.NoRoute(
          new Refusal(Status.UNREACHABLE, "no"),
          null,
          TripProgress.of(0, Approach.UNKNOWN),
          Watch.EVERYTHING);

  private final TrackedTrip trip =
      new TrackedTrip(
          1,
          ValidatedRequest.of(JsonEvents.request("'agent':'a','map':'m','to':{'x':3,'y':0}")),
          1_000);

  @Test
  void aNewTripThatWasPendingIsStillNew() {
    trip.defer(Trigger.REQUEST, 4);
    TrackedTrip restored = restored();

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
    TrackedTrip restored = restored();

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

  private TrackedTrip restored() {
    var store = new BufferedStore(new MemoryStore());
    var trips = new TripStore(store);
    trips.putWithoutRoute(trip);
    trips.putProgress(trip);
    store.commit();
    List<TrackedTrip> loaded = new ArrayList<>();
    trips.load(store.load(), loaded::add);
    assertThat(loaded).hasSize(1);
    return loaded.get(0);
  }
}
