package dev.wayfield.upgrade;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of a fixture that are too large or too many for its files of events. */
final class GeneratedEvents {
  /** With its factors, a grid this wide is larger than a journal entry or a stored value. */
  private static final int LARGE_GRID_SIDE = 340;

  /** The fewest with which a graph gets a hierarchy. */
  private static final int CITY_NODES = 1024;

  /** A matrix of this side searches enough to earn one. */
  private static final int CITY_MATRIX_SIDE = 24;

  /** One more than keep their versions. */
  private static final int REMOVED_MAPS = 257;

  /** Enough to make their goal hot in each intake, if they come before the other trips. */
  private static final int COMMUTERS = 48;

  private GeneratedEvents() {}

  static MapChange largeGrid(String name) {
    MapChange change =
        change(
            "'map':'%s','id':'%<s','define':{'grid':{'rows':[]}},'edits':[{'op':'BLOCK','name':'fence','area':{'box':{'x0':20,'y0':0,'x1':20,'y1':15}}}]",
            name);
    Grid grid = change.getDefine().getGrid();
    grid.setRows(Collections.nCopies(LARGE_GRID_SIDE, ".".repeat(LARGE_GRID_SIDE)));
    grid.setFactors(Collections.nCopies(LARGE_GRID_SIDE * LARGE_GRID_SIDE, 1.5));
    return change;
  }

  /** A ring road with a few short cuts. A lorry's turn rule gives it a hierarchy of its own. */
  static MapChange city() {
    MapChange change =
        change(
            "'map':'city','id':'city','profiles':[{'name':'lorry'}],'define':{'graph':{'nodes':[],'edges':[],'turns':[{'nodes':['1023','0','128'],'only':['lorry']}]}}");
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    for (int node = 0; node < CITY_NODES; node++) {
      nodes.add(Node.newBuilder().setId(cityNode(node)).build());
      edges.add(cityEdge(node, node + 1, 1));
      if (node % 32 == 0) {
        edges.add(cityEdge(node, node + 128, 50));
      }
    }
    Graph graph = change.getDefine().getGraph();
    graph.setNodes(nodes);
    graph.setEdges(edges);
    return change;
  }

  private static Edge cityEdge(int from, int to, double cost) {
    return Edge.newBuilder().setFrom(cityNode(from)).setTo(cityNode(to)).setCost(cost).build();
  }

  private static String cityNode(int number) {
    return String.valueOf(number % CITY_NODES);
  }

  /** It earns a hierarchy in the planner that serves routes to the node 700. */
  static Query cityMatrix(@Nullable String profile) {
    List<Place> places =
        IntStream.range(0, CITY_MATRIX_SIDE)
            .mapToObj(index -> Places.node(cityNode(700 + index * CITY_NODES / CITY_MATRIX_SIDE)))
            .toList();
    return Query.newBuilder()
        .setId("city")
        .setMap("city")
        .setProfile(profile)
        .setSources(places)
        .setTargets(places)
        .build();
  }

  static Stream<MapChange> shortLivedMaps() {
    return IntStream.range(0, REMOVED_MAPS)
        .boxed()
        .flatMap(
            number ->
                Stream.of(
                    change("'map':'level-%d','define':{'grid':{'rows':['.']}}", number),
                    change("'map':'level-%d','remove':true", number)));
  }

  /** A map, and so many trips to one place of it that they spread over the planners. */
  static Stream<EventRecord> commute() {
    return Stream.concat(
        Stream.of(change("'map':'platform','id':'platform','define':{'grid':{'rows':['....']}}")),
        commuters()
            .map(
                agent ->
                    request(
                        "'agent':'%s','id':'%<s','map':'platform','follow':true,'answer':'NEXT_STEP','from':{'x':0,'y':0},'to':{'x':3,'y':0}",
                        agent)));
  }

  static Stream<AgentPosition> commutersStep() {
    return commuters()
        .map(agent -> Positions.of(agent, "platform", Places.at(1.0, 0.0), null, false));
  }

  private static Stream<String> commuters() {
    return IntStream.range(0, COMMUTERS).mapToObj(number -> "commuter" + number);
  }
}
