package dev.wayfield.engine.roads;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.queries.ReachShapes;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries on roads with turn rules, roads for destinations and islands. */
class RoadQueriesTest {
  private static final int SEEDS = Integer.getInteger("wayfield.queries.seeds", 30);

  /** A unit of {@link RandomRoads} becomes about two metres. */
  private static final double DEGREES = 2e-5;

  private final List<EventRecord> output = new ArrayList<>();
  private final LocalRun run = new LocalRun(output::add);

  @Test
  void aMatrixOfAllNodesIsWhatThePlainSearchFinds() {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      var roads = new RandomRoads(random);
      send(MapChange.newBuilder().setMap("m").setDefine(roads.definition()).build());
      // Half the matrices are searched from their sources, and half from their targets.
      int rows = roads.nodes.size() - seed % 2;
      boolean fastest = random.nextBoolean();
      List<Place> nodes = roads.nodes.stream().map(node -> Places.node(node.getId())).toList();
      var answer =
          (QueryAnswer)
              send(
                  Query.newBuilder()
                      .setMap("m")
                      .setFastest(fastest)
                      .setSources(nodes.subList(0, rows))
                      .setTargets(nodes)
                      .build());

      for (int from = 0; from < rows; from++) {
        for (int to = 0; to < nodes.size(); to++) {
          assertThat(
                  requireNonNullElse(answer.getCosts().get(from).get(to), Double.POSITIVE_INFINITY))
              .as("seed %d, from %d to %d", seed, from, to)
              .isCloseTo(roads.cheapest(List.of(from), List.of(to), fastest), within(1e-3));
        }
      }
    }
  }

  @Test
  void aPlaceOnAnIslandIsMatchedForEachPairAsARouteWouldMatchIt() {
    int moved = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      send(MapChange.newBuilder().setMap("m").setDefine(withIslands(random)).build());
      Query query =
          Query.newBuilder()
              .setMap("m")
              .setSources(places(random, 4 + seed % 3))
              .setTargets(places(random, 5))
              .build();
      var answer = (QueryAnswer) send(query);

      for (int row = 0; row < query.getSources().size(); row++) {
        Set<Place> starts = new HashSet<>();
        for (int column = 0; column < query.getTargets().size(); column++) {
          var route =
              (FullPath)
                  send(
                      RouteRequest.newBuilder()
                          .setAgent("a")
                          .setMap("m")
                          .setAnswer(AnswerKind.FULL_PATH)
                          .setFrom(query.getSources().get(row))
                          .setTo(query.getTargets().get(column))
                          .build());
          starts.add(route.getFrom());
          assertThat(requireNonNullElse(answer.getCosts().get(row).get(column), -1.0))
              .as("seed %d, entry %d, %d", seed, row, column)
              .isCloseTo(requireNonNullElse(route.getCost(), -1.0), within(1e-9));
        }
        moved += starts.size() > 1 ? 1 : 0;
      }
    }
    assertThat(moved).as("sources that start from different points").isGreaterThan(SEEDS / 5);
  }

  @Test
  void aReachFromAnIslandSpreadsOverTheMainlandNearby() {
    send(
        JsonEvents.change(
            """
        'map':'m','define':{'graph':{'geographic':true,'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':0.002,'y':0},{'id':'c','x':0.004,'y':0},
        {'id':'p','x':0,'y':0.0003},{'id':'q','x':0.0002,'y':0.0003}],'edges':[{'from':'a','to':'b'},{'from':'b','to':'c'},{'from':'p','to':'q'}]}}"""));
    Reach reach =
        ((QueryAnswer)
                send(
                    JsonEvents.query("'map':'m','sources':[{'x':0.0001,'y':0.0003}],'within':300")))
            .getReach();

    assertThat(reach.getCount()).isEqualTo(4);
    var outlines = new ReachShapes(reach);
    // 300 m take it to the longitude 0.0028, between two nodes.
    assertThat(outlines.contain(Places.at(0.00275, 0.0))).isTrue();
    assertThat(outlines.contain(Places.at(0.0029, 0.0))).isFalse();
  }

  /** The source is 11 m from p, on the edge to q. The road a-b-c-d is the mainland. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          # A one-way road that joins the mainland far off needs no stand-in: q alone is in reach.
          {'from':'p','to':'q','oneWay':true},{'from':'q','to':'d','oneWay':true} | 1
          # The nearest edge with a way there is r-s, and not the mainland's own: p, q and s.
          {'from':'p','to':'q'},{'from':'r','to':'s','oneWay':true},{'from':'s','to':'d','oneWay':true} | 3
          # With no such edge it is a-b: p, q, a and b.
          {'from':'p','to':'q'} | 4
          """)
  void aReachFromAnIslandStartsWhereItsRoutesDo(String edges, int count) {
    send(
        JsonEvents.change(
            """
            'map':'m','define':{'graph':{'geographic':true,'nodes':[
            {'id':'a','x':0,'y':0},{'id':'b','x':0.002,'y':0},{'id':'c','x':0.004,'y':0},{'id':'d','x':0.008,'y':0.004},
            {'id':'p','x':0,'y':0.0006},{'id':'q','x':0.0002,'y':0.0006},{'id':'r','x':0,'y':0.0003},{'id':'s','x':0.0002,'y':0.0003}],
            'edges':[{'from':'a','to':'b'},{'from':'b','to':'c'},{'from':'c','to':'d'},%s]}}""",
            edges));
    Query reach = JsonEvents.query("'map':'m','sources':[{'x':0.0001,'y':0.0006}],'within':300");
    List<Place> nodes =
        Stream.of("a", "b", "c", "d", "p", "q", "r", "s").map(Places::node).toList();

    var matrix = (QueryAnswer) send(Query.newBuilder(reach).setTargets(nodes).build());

    assertThat(matrix.getCosts().get(0)).filteredOn(Objects::nonNull).hasSize(count);
    assertThat(((QueryAnswer) send(reach)).getReach().getCount()).isEqualTo(count);
  }

  @Test
  void aReachLeavesAClosureByAnyExitAndARouteByTheNearest() {
    send(
        JsonEvents.change(
            """
            'map':'m','define':{'graph':{'nodes':[{'id':'in'},{'id':'near'},{'id':'far'}],
            'edges':[{'from':'in','to':'near','cost':1},{'from':'in','to':'far','cost':2},{'from':'near','to':'far','cost':9}]}},
            'edits':[{'op':'BLOCK','name':'flood','area':{'places':[{'node':'in'}]}}]"""));
    Query reach = JsonEvents.query("'map':'m','sources':[{'node':'in'}],'within':2");
    Query matrix =
        JsonEvents.query(
            "'map':'m','sources':[{'node':'in'}],'targets':[{'node':'near'},{'node':'far'}]");

    assertThat(((QueryAnswer) send(reach)).getReach().getCount()).isEqualTo(2);
    assertThat(((QueryAnswer) send(matrix)).getCosts()).containsExactly(List.of(1.0, 10.0));
  }

  /** Random roads on the globe, with some edges that join nothing, or lead only into a dead end. */
  private static MapDefinition withIslands(Random random) {
    MapDefinition map = new RandomRoads(random).definition();
    Graph graph = map.getGraph();
    for (int i = 0; i < 4; i++) {
      for (String end : List.of("from", "to")) {
        graph
            .getNodes()
            .add(new Node(end + i, 100 * random.nextDouble(), 100 * random.nextDouble(), null));
      }
      graph
          .getEdges()
          .add(
              Edge.newBuilder()
                  .setFrom(i == 0 ? "0" : "from" + i)
                  .setTo("to" + i)
                  .setOneWay(i < 2)
                  .build());
    }
    for (Node node : graph.getNodes()) {
      node.setX(node.getX() * DEGREES);
      node.setY(node.getY() * DEGREES);
    }
    graph.setGeographic(true);
    return map;
  }

  private static List<Place> places(Random random, int count) {
    return Stream.generate(
            () ->
                Places.at(100 * DEGREES * random.nextDouble(), 100 * DEGREES * random.nextDouble()))
        .limit(count)
        .toList();
  }

  private EventRecord send(EventRecord event) {
    output.clear();
    run.accept(event);
    return output.get(0);
  }
}
