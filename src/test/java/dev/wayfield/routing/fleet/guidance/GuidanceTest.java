package dev.wayfield.routing.fleet.guidance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GuidanceTest {
  @ParameterizedTest
  @EnumSource(value = MapKind.class, names = "MESH", mode = EnumSource.Mode.EXCLUDE)
  void aTableThatIsReadInPartsBetweenEditsHoldsTheTrueDistances(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        25,
        40,
        random -> {
          Network network = random.network();
          Lanes lanes = Lanes.none(network.bare());
          int goalNode = random.anyNode();
          GuidanceGraph graph = null;
          GoalTable table = null;
          for (int round = 0; round < 15 && network.bare().isOpen(goalNode); round++) {
            if (graph == null || !graph.catchUp()) {
              graph = new GuidanceGraph(network, lanes);
              table = new GoalTable(graph, graph.vertexOf[goalNode], new CalendarQueue());
            }
            long[] expected = bellmanFord(new GuidanceGraph(network, lanes), goalNode);
            int first = random.random().nextInt(graph.size());
            // Mostly it is read near its goal, so that edits meet a search that has stopped
            // halfway.
            for (int vertex = 0; vertex < graph.size(); vertex++) {
              if (expected[vertex]
                  <= (round == 14 ? GoalTable.FAR : Math.min(expected[first], 8L * round))) {
                assertThat((long) table.distance(vertex)).isEqualTo(expected[vertex]);
              }
            }
            if (round == 9) {
              assertThat(Arrays.stream(table.distances()).asLongStream().toArray())
                  .isEqualTo(expected);
            }
            random.edit();
          }
        });
  }

  @ParameterizedTest
  @EnumSource(value = MapKind.class, names = "MESH", mode = EnumSource.Mode.EXCLUDE)
  void adviceDependsOnNeitherHistoryNorBudgetAndLeadsToTheGoal(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        10,
        12,
        random -> {
          var old = new Guidance(200);
          int[] goals = random.someNodes(3);
          for (int round = 0; round < 8; round++) {
            random.edit();
            Network network = random.network();
            Network afresh = random.afresh().network();
            var fresh = new Guidance(1 << 20);
            for (int goal : goals) {
              for (int start : random.openNodes(3)) {
                List<Integer> way = follow(old.toward(goal, network, true), start);
                assertThat(way).isEqualTo(follow(fresh.toward(goal, afresh, true), start));
                assertThat(way.get(way.size() - 1) == goal)
                    .isEqualTo(reaches(network, start, goal));
              }
            }
          }
        });
  }

  @Test
  void fleetsShareOneAllowance() {
    LiveMap map = TestMaps.openGround(Moves.FOUR, 10, 10);
    var allowance = new TableAllowance(2000);
    List<Guidance> fleets = List.of(new Guidance(allowance), new Guidance(allowance));
    for (int cell = 0; cell < 100; cell++) {
      for (Guidance fleet : fleets.subList(0, cell < 50 ? 1 : 2)) {
        follow(
            fleet.toward(TestMaps.cell(map, cell % 10, cell / 10), map.network(), false),
            TestMaps.cell(map, 0, 0));
      }
      assertThat(cell != 49 || fleets.get(0).bytes() == 2000).isTrue();
    }
    assertThat(fleets).extracting(Guidance::bytes).containsExactly(1000L, 1000L);
  }

  @Test
  void aTableWidensWhenTwoBytesAreTooFew() {
    LiveMap map = TestMaps.serpentine(200, 80);
    var graph = new GuidanceGraph(map.network(), Lanes.none(map.network()));
    var table = new GoalTable(graph, 0, new CalendarQueue());
    assertThat(table.distance(100)).isEqualTo(100 * Guide.STEP);
    assertThat(table.bytes()).isEqualTo(2L * graph.size());
    assertThat(table.distance(graph.size() - 1)).isEqualTo((graph.size() - 1) * Guide.STEP);
    assertThat(table.bytes()).isEqualTo(4L * graph.size());
  }

  @Test
  void twoDoorsBetweenRoomsRunOneEachWay() {
    String wall = "......@......";
    String door = ".............";
    LiveMap map =
        TestMaps.live(TestMaps.grid(Moves.FOUR, List.of(wall, wall, door, wall, door, wall, wall)));
    int west = TestMaps.cell(map, 1, 3);
    int east = TestMaps.cell(map, 11, 3);
    Guidance guidance = Guidance.forHeap();
    List<Integer> there = follow(guidance.toward(east, map.network(), true), west);
    List<Integer> back = follow(guidance.toward(west, map.network(), true), east);
    int upper = TestMaps.cell(map, 6, 2);
    assertThat(there.contains(upper)).isNotEqualTo(back.contains(upper));
  }

  @Test
  void aOneWayAreaAgainstALaneHasNoToll() {
    for (double heading : new double[] {0, 180}) {
      LiveMap map = TestMaps.openGround(Moves.FOUR, 40, 40);
      Edit edit =
          Edit.newBuilder()
              .setOp(Op.ONE_WAY)
              .setName("w")
              .setHeading(heading)
              .setArea(TestMaps.box(0, 0, 39, 0))
              .build();
      map.edit(List.of(edit), 1);
      int from = TestMaps.cell(map, heading == 0 ? 5 : 30, 0);
      int to = TestMaps.cell(map, heading == 0 ? 30 : 5, 0);
      assertThat(follow(Guidance.forHeap().toward(to, map.network(), true), from)).hasSize(26);
    }
  }

  private static List<Integer> follow(Guide guide, int start) {
    List<Integer> way = new ArrayList<>(List.of(start));
    var choices = new Choices();
    for (guide.choices(start, choices);
        choices.best() > 0;
        guide.choices(way.get(way.size() - 1), choices)) {
      assertThat(way).doesNotContain(choices.node(choices.best()));
      way.add(choices.node(choices.best()));
    }
    return way;
  }

  private static boolean reaches(Network network, int start, int goal) {
    Set<Integer> seen = new HashSet<>(List.of(start));
    Deque<Integer> open = new ArrayDeque<>(seen);
    var arcs = new ArcBuffer();
    while (!open.isEmpty()) {
      network.arcsFrom(open.remove(), arcs);
      IntStream.range(0, arcs.count()).map(arcs::node).filter(seen::add).forEach(open::add);
    }
    return seen.contains(goal);
  }

  private static long[] bellmanFord(GuidanceGraph graph, int goalNode) {
    long[] distances = new long[graph.size()];
    Arrays.fill(distances, GoalTable.FAR);
    distances[graph.vertexOf[goalNode]] = 0;
    GuidanceGraph.Arcs arcs = graph.leaving;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int vertex = 0; vertex < graph.size(); vertex++) {
        for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
          long through = distances[arcs.farEnd[slot]] + arcs.weight[slot];
          changed |= through < distances[vertex];
          distances[vertex] = Math.min(distances[vertex], through);
        }
      }
    }
    return distances;
  }
}
