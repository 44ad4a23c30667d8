package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.SharedData;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.simulation.RandomMaps.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graph costs equal JGraphT's, before and after edits, from tables and from searches. */
class JGraphTAgreementTest {
  private static final double EARTH_RADIUS_METRES = 6_371_008.8;

  private final LocalService service = new LocalService();
  private final Set<String> closedNodes = new HashSet<>();
  private final Map<EdgeRef, Double> factors = new HashMap<>();
  private Graph graph;
  private int routesCompared;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DE.gr",
        "rome99.gr",
        "andorra.osm.pbf",
        "bautzen.osm",
        "monaco.osm.gz",
        "example.lif.json",
        "nav2_aws_graph.geojson",
        "nav2_depot_graph.geojson",
        "nav2_sample_graph.geojson",
        "nav2_warehouse_graph.geojson",
        "roads_network.geojson"
      })
  void onTheSharedGraphs(String file) {
    MapDefinition map = MapFiles.read(SharedData.path("graphs/" + file)).definition();
    // JGraphT knows nothing of how a route came to a node.
    map.getGraph().setTurns(List.of());
    map.getGraph().setUTurnsAtJunctions(null);
    map.getGraph().getEdges().forEach(edge -> edge.setDestinationOnly(false));
    compare(map, 1, file);

    assertThat(routesCompared).isPositive();
  }

  @Test
  void onRandomGraphs() {
    for (long seed = 0; seed < 40; seed++) {
      var choices = new SeededRandom(seed);
      var style =
          new RandomMaps(choices, choices.oneOf(Kind.ROADS, Kind.PRICED_ROADS, Kind.NETWORK));
      Graph random = style.graph(seed % 20 == 0 ? 5_000 : choices.between(2, 200));
      compare(MapDefinition.newBuilder().setGraph(random).build(), seed, "seed " + seed);
    }

    assertThat(routesCompared).isGreaterThan(500);
  }

  private void compare(MapDefinition definition, long seed, String story) {
    graph = definition.getGraph();
    closedNodes.clear();
    factors.clear();
    var choices = new SeededRandom(seed);
    service.send(MapChange.newBuilder().setMap("m").setRemove(true).build());
    service.send(EventBuilders.define("m", definition));
    // The goal stays, so that its table is repaired and not built anew.
    String goal = choices.pick(graph.getEdges()).getTo();
    for (int round = 0; round < 3; round++) {
      var toGoal = new DijkstraShortestPath<>(reversedPeer()).getPaths(goal);
      List<Edit> edits = new ArrayList<>();
      for (int query = 0; query < 6; query++) {
        String start = choices.pick(graph.getEdges()).getFrom();
        if (!closedNodes.contains(start)) {
          edits.addAll(
              editsAlong(agreedPath(start, goal, toGoal.getWeight(start), story), choices));
        }
      }
      edits.forEach(this::mirror);
      service.send(EventBuilders.change("m", edits.toArray(Edit[]::new)));
    }
  }

  private List<Place> agreedPath(String start, String goal, double expected, String story) {
    ObservedAnswer reply = null;
    for (String algorithm : List.of("astar", "table", "auto")) {
      reply =
          service.ask(
              EventBuilders.request("a", "m")
                  .setFrom(EventBuilders.node(start))
                  .setTo(EventBuilders.node(goal))
                  .setAlgorithm(algorithm));
      String query = "%s, %s from %s to %s".formatted(story, algorithm, start, goal);
      if (Double.isInfinite(expected)) {
        assertThat(reply.status()).as(query).isEqualTo(Status.UNREACHABLE);
      } else {
        assertThat(reply.cost()).as(query).isCloseTo(expected, within(1e-6 * expected + 1e-9));
        routesCompared++;
      }
    }
    return reply.path().getPath();
  }

  /** Edits are laid on routes just found, since on a large graph few others would matter. */
  private List<Edit> editsAlong(List<Place> path, SeededRandom choices) {
    if (path.size() < 2) {
      return List.of();
    }
    int at = choices.below(path.size() - 1);
    if (choices.chance(0.2)) {
      return List.of(EventBuilders.edit(Op.BLOCK, null, EventBuilders.places(path.get(at))));
    }
    var edge = new EdgeRef(path.get(at).getNode(), path.get(at + 1).getNode(), null);
    Edit edit =
        EventBuilders.edit(
            choices.chance(0.3) ? Op.BLOCK : Op.COST,
            edge.toString(),
            new Area(List.of(), null, List.of(), List.of(edge), null, null));
    edit.setFactor(edit.getOp() == Op.COST ? choices.oneOf(0.01, 0.3, 2.0, 400.0) : 1);
    return List.of(edit);
  }

  private void mirror(Edit edit) {
    edit.getArea().getPlaces().forEach(place -> closedNodes.add(place.getNode()));
    double factor = edit.getOp() == Op.COST ? edit.getFactor() : Double.POSITIVE_INFINITY;
    edit.getArea().getEdges().forEach(edge -> factors.put(edge, factor));
  }

  /** The edited graph with every edge turned round, so that one search serves every start. */
  private DirectedWeightedPseudograph<String, DefaultWeightedEdge> reversedPeer() {
    var peer =
        new DirectedWeightedPseudograph<String, DefaultWeightedEdge>(DefaultWeightedEdge.class);
    Map<String, Node> nodes = new HashMap<>();
    for (Node node : graph.getNodes()) {
      nodes.put(node.getId(), node);
      peer.addVertex(node.getId());
    }
    for (Edge edge : graph.getEdges()) {
      double cost =
          edge.getCost() != null
              ? edge.getCost()
              : length(nodes.get(edge.getFrom()), nodes.get(edge.getTo()));
      var forward = new EdgeRef(edge.getFrom(), edge.getTo(), null);
      var backward = new EdgeRef(edge.getTo(), edge.getFrom(), null);
      for (EdgeRef arc : edge.getOneWay() ? List.of(forward) : List.of(forward, backward)) {
        double factor = factors.getOrDefault(arc, 1.0);
        if (Double.isFinite(factor)
            && !closedNodes.contains(arc.getFrom())
            && !closedNodes.contains(arc.getTo())) {
          peer.setEdgeWeight(
              peer.addEdge(arc.getTo(), arc.getFrom()), Math.round(cost * 1000) / 1000.0 * factor);
        }
      }
    }
    return peer;
  }

  private double length(Node from, Node to) {
    if (!graph.getGeographic()) {
      return Math.hypot(to.getX() - from.getX(), to.getY() - from.getY());
    }
    double north = Math.sin(Math.toRadians(to.getY() - from.getY()) / 2);
    double east = Math.sin(Math.toRadians(to.getX() - from.getX()) / 2);
    double narrowing = Math.cos(Math.toRadians(from.getY())) * Math.cos(Math.toRadians(to.getY()));
    return 2 * EARTH_RADIUS_METRES * Math.asin(Math.sqrt(north * north + narrowing * east * east));
  }
}
