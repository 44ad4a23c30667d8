package dev.wayfield.bench;

import dev.wayfield.bench.BenchMap.Pair;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Trips from seeded random places to a few shared goals, on one planner with room for all tables.
 */
final class BenchFleet {
  private static final AvroCodec<RouteRequest> REQUESTS = new AvroCodec<>(new RouteRequest());

  final BenchMap map;
  final PlannerFixture harness;
  final List<Pair> trips = new ArrayList<>();

  private final Random random = new Random(5);
  private final int[] mainland;
  private final int[] goals;

  BenchFleet(BenchMap map, int goalCount) {
    this.map = map;
    harness = new PlannerFixture(map, Long.MAX_VALUE / 2);
    mainland = map.mainland();
    goals = random.ints(goalCount, 0, mainland.length).map(i -> mainland[i]).toArray();
  }

  /** Starts more trips. Each one's ticket is its index in {@link #trips}. */
  void start(int count, Consumer<FullPath> paths) {
    for (int i = 0; i < count; i++) {
      var trip = new Pair(anywhere(), goals[trips.size() % goals.length]);
      var request =
          harness.request(trips.size(), trip).setFollow(true).setId("trip-" + trips.size()).build();
      // Off the wire, a request shares no string or number with another.
      for (Answer answer : harness.ask(trips.size(), REQUESTS.decode(REQUESTS.encode(request)))) {
        paths.accept(answer.fullPath());
      }
      trips.add(trip);
    }
  }

  int anywhere() {
    return mainland[random.nextInt(mainland.length)];
  }

  Place place(int node) {
    return map.layout.place(node);
  }
}
