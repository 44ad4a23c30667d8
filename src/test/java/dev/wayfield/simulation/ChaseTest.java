package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.RandomMaps.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a target has run about, once it stands still every chaser gets there without pacing. */
class ChaseTest {
  private static final int SEEDS = Integer.getInteger("wayfield.chase.seeds", 8);

  private final Map<String, ObservedAnswer> lastSeen = new TreeMap<>();
  private LocalService service;

  @ParameterizedTest
  @ValueSource(longs = {0, 40_000, 1 << 28})
  void chasersReachATargetThatStandsStill(long tableBudgetBytes) throws ReferenceMap.Refused {
    for (long seed = 0; seed < SEEDS; seed++) {
      var choices = new SeededRandom(seed);
      MapChange definition =
          EventBuilders.define("m", seed % 4 == 3 ? network(choices) : building(choices));
      ReferenceNetwork network = ReferenceMap.after(null, definition).network();
      Supplier<Integer> anywhere =
          () ->
              Stream.generate(() -> choices.below(network.layout.size()))
                  .filter(network::isOpen)
                  .findFirst()
                  .orElseThrow();
      service = new LocalService(EventBuilders.settings(tableBudgetBytes, 10_000_000));
      lastSeen.clear();
      send(definition);
      int target = anywhere.get();
      send(EventBuilders.position("target", "m", network.layout.place(target)));
      for (String chaser : List.of("a", "b", "c")) {
        send(EventBuilders.position(chaser, "m", network.layout.place(anywhere.get())));
        send(EventBuilders.request(chaser, "m").setChase("target").setFollow(true).build());
      }

      for (int round = 0; round < 3; round++) {
        target = flee(network, target, anywhere.get(), choices);
        for (String chaser : List.of("a", "b", "c")) {
          catchUp(chaser, network, target, "seed " + seed + ", chaser " + chaser);
          send(EventBuilders.position(chaser, "m", network.layout.place(anywhere.get())));
        }
      }
    }
  }

  /** The target runs part of the way to a place, while the chasers follow more slowly. */
  private int flee(ReferenceNetwork network, int from, int to, SeededRandom choices) {
    List<Place> way =
        service
            .ask(
                EventBuilders.request("scout", "m")
                    .setFrom(network.layout.place(from))
                    .setTo(network.layout.place(to)))
            .path()
            .getPath();
    int at = from;
    for (Place place : way.subList(0, Math.min(way.size(), choices.between(2, 40)))) {
      at = network.layout.locate(place);
      send(EventBuilders.position("target", "m", place));
      String chaser = choices.oneOf("a", "b", "c");
      Place next = lastSeen.get(chaser).step().getNext();
      if (next != null) {
        send(EventBuilders.position(chaser, "m", next));
      }
    }
    return at;
  }

  private void catchUp(String chaser, ReferenceNetwork network, int target, String story) {
    int at = network.layout.locate(lastSeen.get(chaser).from());
    if (!Dijkstra.spread(Map.of(at, Way.NONE), network::steps).containsKey(target)) {
      assertThat(lastSeen.get(chaser).status()).as(story).isEqualTo(Status.UNREACHABLE);
      return;
    }
    Set<Integer> visited = new HashSet<>();
    while (at != target) {
      assertThat(visited.add(at))
          .as("%s comes back to %s", story, network.layout.place(at))
          .isTrue();
      assertThat(lastSeen.get(chaser).status()).as(story).isEqualTo(Status.OK);
      Place next = lastSeen.get(chaser).step().getNext();
      assertThat(network.steps(at)).as(story).containsKey(network.layout.locate(next));
      at = network.layout.locate(next);
      send(EventBuilders.position(chaser, "m", next));
    }
    assertThat(lastSeen.get(chaser).status()).as(story).isEqualTo(Status.ARRIVED);
  }

  private void send(EventRecord event) {
    service.replies(event).forEach(reply -> lastSeen.put(reply.agent(), reply));
  }

  /** Rooms with doors, large enough that a table around the target covers only a part. */
  private static MapDefinition building(SeededRandom choices) {
    String ground = choices.oneOf(".", "...239");
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < 60; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < 90; x++) {
        boolean wall = choices.chance(x % 11 == 10 || y % 9 == 8 ? 0.88 : 0.03);
        row.append(wall ? '@' : ground.charAt(choices.below(ground.length())));
      }
      rows.add(row.toString());
    }
    return EventBuilders.grid(choices.oneOf(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR), rows);
  }

  private static MapDefinition network(SeededRandom choices) {
    Graph graph = new RandomMaps(choices, choices.oneOf(Kind.ROADS, Kind.NETWORK)).graph(1500);
    return MapDefinition.newBuilder().setGraph(graph).build();
  }
}
