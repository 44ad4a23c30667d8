package dev.wayfield.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.map.BuildingModel;
import dev.wayfield.map.BuildingModel.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Trips through random buildings while links, one-way areas and closures come and go. After every
 * event, what each agent was last told must be a cheapest route of the {@link BuildingModel}.
 */
class BuildingTripsTest {
  private static final long TIMES = Long.getLong("wayfield.seeds.times", 1);
  private static final int TRIPS = 10;

  @ParameterizedTest
  @CsvSource({"9, 14", "30, 2"})
  void everyTripKnowsACheapestRouteAndHearsOnlyNews(int side, int seeds) {
    int rides = 0;
    for (long seed = 0; seed < seeds * TIMES; seed++) {
      var history = new History(seed, side);
      for (int step = 0; step < 40; step++) {
        history.step();
      }
      rides += history.rides;
    }
    assertThat(rides).as("links that agents took").isPositive();
  }

  private static final class Trip {
    final String agent;
    final Cell goal;
    final List<Cell> stops = new ArrayList<>();
    Cell at;
    NextStep told;

    /** What is left of the path last sent. */
    List<Place> path = List.of();

    Trip(String agent, Cell at, Cell goal) {
      this.agent = agent;
      this.at = at;
      this.goal = goal;
    }
  }

  private static final class History {
    final long seed;
    final BuildingModel model;
    final Random random;
    final List<EventRecord> out = new ArrayList<>();
    final List<EventRecord> restoredOut = new ArrayList<>();
    final LocalRun run = new LocalRun(out::add);
    final LocalRun restored = new LocalRun(restoredOut::add);
    final Map<String, Trip> trips = new TreeMap<>();
    final List<Cell> goals;
    int rides;

    History(long seed, int side) {
      this.seed = seed;
      model = new BuildingModel(seed, side);
      random = model.random();
      goals = List.of(model.anyCell(), model.anyCell(), model.anyCell());
      send(MapChange.newBuilder().setMap("m").setDefine(model.definition()).build());
    }

    void step() {
      for (int i = 0; i < TRIPS; i++) {
        if (!trips.containsKey("t" + i)) {
          start("t" + i);
        }
      }
      MapChange.Builder change = MapChange.newBuilder().setMap("m");
      send(
          random.nextInt(15) == 0
              ? change.setDefine(model.definition()).build()
              : change.setEdits(List.of(model.edit())).build());
      trips.values().forEach(this::check);
      for (Trip trip : List.copyOf(trips.values())) {
        if (trip.told.getStatus() == Status.OK && random.nextBoolean()) {
          advance(trip);
        }
      }
    }

    void start(String agent) {
      var trip = new Trip(agent, model.anyCell(), goals.get(random.nextInt(goals.size())));
      if (random.nextInt(4) == 0) {
        trip.stops.add(model.anyCell());
      }
      trips.put(agent, trip);
      send(
          RouteRequest.newBuilder()
              .setAgent(agent)
              .setMap("m")
              .setFollow(true)
              .setFrom(model.place(trip.at))
              .setTo(model.place(trip.goal))
              .setVia(trip.stops.stream().map(model::place).toList())
              .setAlgorithm(List.of("auto", "table", "astar", "astar").get(random.nextInt(4)))
              .build());
    }

    void advance(Trip trip) {
      Place next = trip.told.getNext();
      assertThat(next).as("seed %d", seed).isEqualTo(trip.path.get(1));
      rides += next.getLink() == null ? 0 : 1;
      trip.at = model.cell(next);
      trip.path = trip.path.subList(1, trip.path.size());
      send(Positions.of(trip.agent, "m", next, null, false));
    }

    void send(EventRecord event) {
      out.clear();
      restoredOut.clear();
      run.accept(event);
      restored.accept(event);
      restored.restart();
      assertThat(restoredOut).as("seed %d, restored", seed).isEqualTo(out);
      assertThat(run.planner().stats().faults()).as("seed %d", seed).isZero();
      for (EventRecord answer : out) {
        if (answer instanceof MapStatus status) {
          assertThat(status.getAccepted()).as("seed %d: %s", seed, status).isTrue();
        } else if (answer instanceof NextStep step) {
          onStep(trips.get(step.getAgent()), step);
        } else if (answer instanceof FullPath path) {
          trips.get(path.getAgent()).path = path.getPath();
        }
      }
      trips.values().removeIf(trip -> trip.told.getStatus() == Status.ARRIVED);
    }

    void onStep(Trip trip, NextStep step) {
      if (step.getCause() == Cause.MAP_CHANGE
          && isPlain(trip)
          && step.getStatus() == Status.OK
          && trip.told.getExact()
          && Objects.equals(step.getCost(), trip.told.getCost())) {
        assertThat(model.cost(trip.path))
            .as("seed %d: needless %s", seed, step)
            .isNotCloseTo(step.getCost(), within(1e-9));
      }
      trip.told = step;
      if (model.isOpen(trip.at)) {
        trip.stops.remove(trip.at);
      }
      if (step.getStatus() == Status.ARRIVED) {
        assertThat(trip.at).as("seed %d", seed).isEqualTo(trip.goal);
      }
    }

    /** The model does not know the way out of a closure. */
    boolean isPlain(Trip trip) {
      return model.isOpen(trip.at)
          && model.isOpen(trip.goal)
          && trip.stops.stream().allMatch(model::isOpen);
    }

    void check(Trip trip) {
      if (!isPlain(trip)) {
        return;
      }
      double best = 0;
      Cell from = trip.at;
      for (Cell to : Stream.concat(trip.stops.stream(), Stream.of(trip.goal)).toList()) {
        best += model.costsFrom(from).getOrDefault(to, Double.POSITIVE_INFINITY);
        from = to;
      }
      String where = "seed " + seed + ": " + trip.told;
      assertThat(trip.told.getStatus())
          .as(where)
          .isEqualTo(Double.isFinite(best) ? Status.OK : Status.UNREACHABLE);
      if (Double.isFinite(best)) {
        assertThat(trip.told.getCost()).as(where).isCloseTo(best, within(1e-4));
        assertThat(model.cost(trip.path)).as(where).isCloseTo(best, within(1e-4));
      }
    }
  }
}
