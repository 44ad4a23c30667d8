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

  private final Map<String, Reply> lastHeard = new TreeMap<>();
  private Rig rig;

  @ParameterizedTest
  @ValueSource(longs = {0, 40_000, 1 << 28})
  void chasersReachATargetThatStandsStill(long tableBudgetBytes) throws ReferenceMap.Refused {
    for (long seed = 0; seed < SEEDS; seed++) {
      var dice = new Dice(seed);
      MapChange definition = Events.define("m", seed % 4 == 3 ? network(dice) : building(dice));
      Floor floor = ReferenceMap.after(null, definition).floor(0, null);
      Supplier<Integer> anywhere =
          () ->
              Stream.generate(() -> dice.below(floor.terrain.size()))
                  .filter(floor::isOpen)
                  .findFirst()
                  .orElseThrow();
      rig = new Rig(Events.settings(tableBudgetBytes, 10_000_000));
      lastHeard.clear();
      send(definition);
      int target = anywhere.get();
      send(Events.position("target", "m", floor.terrain.place(target)));
      for (String chaser : List.of("a", "b", "c")) {
        send(Events.position(chaser, "m", floor.terrain.place(anywhere.get())));
        send(Events.request(chaser, "m").setChase("target").setFollow(true).build());
      }

      for (int round = 0; round < 3; round++) {
        target = flee(floor, target, anywhere.get(), dice);
        for (String chaser : List.of("a", "b", "c")) {
          catchUp(chaser, floor, target, "seed " + seed + ", chaser " + chaser);
          send(Events.position(chaser, "m", floor.terrain.place(anywhere.get())));
        }
      }
    }
  }

  /** The target runs part of the way to a place, while the chasers follow more slowly. */
  private int flee(Floor floor, int from, int to, Dice dice) {
    List<Place> way =
        rig.ask(
                Events.request("scout", "m")
                    .setFrom(floor.terrain.place(from))
                    .setTo(floor.terrain.place(to)))
            .path()
            .getPath();
    int at = from;
    for (Place place : way.subList(0, Math.min(way.size(), dice.between(2, 40)))) {
      at = floor.terrain.locate(place);
      send(Events.position("target", "m", place));
      String chaser = dice.oneOf("a", "b", "c");
      Place next = lastHeard.get(chaser).step().getNext();
      if (next != null) {
        send(Events.position(chaser, "m", next));
      }
    }
    return at;
  }

  private void catchUp(String chaser, Floor floor, int target, String story) {
    int at = floor.terrain.locate(lastHeard.get(chaser).from());
    if (!Dijkstra.spread(Map.of(at, Floor.Way.NONE), floor::steps).containsKey(target)) {
      assertThat(lastHeard.get(chaser).status()).as(story).isEqualTo(Status.UNREACHABLE);
      return;
    }
    Set<Integer> visited = new HashSet<>();
    while (at != target) {
      assertThat(visited.add(at))
          .as("%s comes back to %s", story, floor.terrain.place(at))
          .isTrue();
      assertThat(lastHeard.get(chaser).status()).as(story).isEqualTo(Status.OK);
      Place next = lastHeard.get(chaser).step().getNext();
      assertThat(floor.steps(at)).as(story).containsKey(floor.terrain.locate(next));
      at = floor.terrain.locate(next);
      send(Events.position(chaser, "m", next));
    }
    assertThat(lastHeard.get(chaser).status()).as(story).isEqualTo(Status.ARRIVED);
  }

  private void send(EventRecord event) {
    rig.replies(event).forEach(reply -> lastHeard.put(reply.agent(), reply));
  }

  /** Rooms with doors, large enough that a table around the target covers only a part. */
  private static MapDefinition building(Dice dice) {
    String ground = dice.oneOf(".", "...239");
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < 60; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < 90; x++) {
        boolean wall = dice.chance(x % 11 == 10 || y % 9 == 8 ? 0.88 : 0.03);
        row.append(wall ? '@' : ground.charAt(dice.below(ground.length())));
      }
      rows.add(row.toString());
    }
    return Events.grid(dice.oneOf(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR), rows);
  }

  private static MapDefinition network(Dice dice) {
    Graph graph = new RandomMaps(dice, dice.oneOf(Kind.ROADS, Kind.NETWORK)).graph(1500);
    return new MapDefinition(null, graph, null, null);
  }
}
