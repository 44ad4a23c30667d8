package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Turn;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The formats in which sites for vehicles are described: LIF, Open-RMF, openTCS and GraphML. */
class SiteFilesTest extends MapFileFixture {
  @Test
  void lifLoadSetsBecomeProfiles() {
    MapFile map =
        read(
            lif(
                "'loadRestriction': {'unloaded': false, 'loaded': true, 'loadSetNames': ['EUR']}",
                "'loadRestriction': {'unloaded': true, 'loaded': false}"));
    assertThat(map.definition().getProfiles())
        .extracting(AgentProfile::getName)
        .containsExactly("v", "v:EUR", "v:loaded");
    assertThat(graph(map).getEdges())
        .extracting(Edge::getId, Edge::getOnly, Edge::getExcept)
        .containsExactly(
            tuple("ab", List.of("v:EUR"), List.of()),
            tuple("bc", List.of(), List.of("v:EUR", "v:loaded")));
    assertThat(areas(map)).containsExactly("goal rack: b c");
  }

  @Test
  void aLifEdgeCostsTheLengthOfItsCurve() {
    String quarterCircle =
        "'trajectory': {'degree': 2, 'knotVector': [0,0,0,1,1,1], 'controlPoints': [{'x':0,'y':0}, {'x':2,'y':2,'weight':0.70710678}, {'x':4,'y':0}]}";
    assertThat(graph(read(lif(quarterCircle, ""))).getEdges().get(0).getLength())
        .isCloseTo(Math.sqrt(8) * Math.PI / 2, within(1e-3));
    MapFile astray = read(lif("", quarterCircle));
    assertThat(edges(astray)).containsExactly("a>b", "b>c");
    assertThat(astray.notes())
        .containsExactly("ignored trajectories that are malformed or miss their nodes: 1");
  }

  /** The second edge leaves at a right angle to the left. */
  @ParameterizedTest
  @CsvSource({
    "BOTH,BOTH,0,false,0",
    "NONE,BOTH,0,false,1",
    "CW,CCW,0,false,1",
    "CW,BOTH,0,false,0",
    "NONE,NONE,-1.5708,false,0",
    "NONE,NONE,0,true,0"
  })
  void aLifTurnIsForbiddenWhereTheVehicleCannotRotate(
      String atEnd, String atStart, double orientation, boolean onEdge, int turns) {
    MapFile map =
        read(
            lif(
                "'vehicleOrientation': 0, 'rotationAtEndNodeAllowed': '%s'".formatted(atEnd),
                "'vehicleOrientation': %s, 'rotationAllowed': %s, 'rotationAtStartNodeAllowed': '%s'"
                    .formatted(orientation, onEdge, atStart)));
    assertThat(graph(map).getTurns())
        .extracting(Turn::getNodes)
        .isEqualTo(Collections.nCopies(turns, List.of("a", "b", "c")));
  }

  @Test
  void aLaterVersionOfLifIsRefused() {
    assertThat(refusal(lif("", "").replace("vehicleType", "mobileRobotType")))
        .contains("a later version of LIF");
  }

  @Test
  void readsAnOpenRmfNavigationGraph() {
    MapFile map = sample("office.nav.yaml");
    assertThat(edges(map))
        .containsExactly("dock>L1:1", "L1:1>dock", "L1:1>L1:2", "L1:2-L2:0=10", "L2:0>desk");
    assertThat(graph(map).getEdges()).extracting(Edge::getSpeed).startsWith(0.5, null);
    assertThat(map.layout().floors()).containsExactly("L1", "L2");
    assertThat(areas(map))
        .containsExactly(
            "goal dock: dock",
            "goal chargers: dock",
            "goal desk: desk",
            "zone lobby: L1:1",
            "zone north: L1:2 L2:0",
            "zone corridor: L2:0 desk",
            "front: dock>L1:1 L1:1>dock");
    assertThat(refusal(text("office.nav.yaml").replace("[1, 2, {}]", "[1, 3, {}]")))
        .contains("is 3, but the level has 3 vertices");
  }

  @Test
  void scalesTheDrawingOfAnOpenRmfBuilding() {
    String level =
        """
          L1:
            doors:
              - [3, 4, {name: [1, front]}]
            lanes:
              - [0, 1, {bidirectional: [4, true], graph_idx: [2, 0]}]
              - [1, 2, {bidirectional: [4, false], graph_idx: [2, 1]}]
            measurements:
              - [0, 1, {distance: [3, 5]}]
            vertices:
              - [0, 20, 0, dock]
              - [100, 20, 0, ""]
              - [100, 80, 0, ""]
              - [50, 0, 0, ""]
              - [50, 40, 0, ""]
        """;
    MapFile map = read("levels:\n" + level);
    assertThat(nodes(map)).containsExactly("dock@0,-1", "L1:1@5,-1", "L1:2@5,-4");
    assertThat(edges(map)).containsExactly("dock-L1:1", "L1:1>L1:2");
    assertThat(graph(map).getEdges())
        .extracting(Edge::getExcept)
        .containsExactly(List.of("graph-1"), List.of("graph-0"));
    assertThat(areas(map)).contains("front: dock>L1:1 L1:1>dock");
    assertThat(refusal("levels:\n" + level + level.replace("L1", "L2")))
        .contains("building with several levels");
  }

  @Test
  void readsAnOpenTcsPlantModel() {
    MapFile map = sample("plant.opentcs.xml");
    assertThat(nodes(map)).containsExactly("P1@0,0", "P2@4.5,0", "P3@4.5,3");
    assertThat(edges(map)).containsExactly("P1>P2=5", "P2>P1=5", "P2>P3=3", "P3>P1=6");
    assertThat(graph(map).getEdges())
        .extracting(Edge::getSpeed)
        .containsExactly(1.0, 0.25, 0.5, 1.0);
    assertThat(graph(map).getEdges().get(2).getExcept()).containsExactly("heavy");
    assertThat(areas(map))
        .containsExactly(
            "goal parking: P1", "goal Goods in: P3", "zone Crossing: P2 P3", "closed gate: P3>P1");
  }

  @Test
  void bothDirectionsOfAGraphMlRoadShareItsBends() {
    MapFile map = sample("streets.graphml");
    assertThat(edges(map))
        .containsExactly(
            "11>bend:0=100", "bend:0>12=300", "12>bend:0=300", "bend:0>11=100", "12>13=80.5");
    assertThat(graph(map).getEdges())
        .extracting(Edge::getSpeed)
        .containsExactly(10.0, 10.0, 10.0, 10.0, 5.0);
    assertThat(graph(map).getGeographic()).isTrue();
    assertThat(
            graph(read(text("streets.graphml").replace("epsg:4326", "EPSG:32632"))).getGeographic())
        .isFalse();
    assertThat(edges(read(text("streets.graphml").replace("\"directed\"", "\"undirected\""))))
        .endsWith("12-13=80.5");
    assertThat(refusal(text("streets.graphml").replace("</node>", "<graph/></node>")))
        .contains("<graph> cannot be read");
  }

  @ParameterizedTest
  @ValueSource(strings = {"streets.graphml", "plant.opentcs.xml"})
  void entitiesAreRefused(String name) {
    write("other.txt", "P9");
    assertThat(refusal(text(name).replace("?>", "?><!DOCTYPE x [<!ENTITY e SYSTEM 'other.txt'>]>")))
        .contains("declares XML entities");
  }

  private static Graph graph(MapFile map) {
    return map.definition().getGraph();
  }

  /** Two edges for the vehicle type v, with these further properties. */
  private static String lif(String first, String second) {
    String node =
        "{'nodeId': '%s', 'nodePosition': {'x': %d, 'y': %d}, 'vehicleTypeNodeProperties': [{'vehicleTypeId': 'v'}]}";
    String edge =
        "{'edgeId': '%1$s%2$s', 'startNodeId': '%1$s', 'endNodeId': '%2$s', 'vehicleTypeEdgeProperties': [{'vehicleTypeId': 'v', %3$s}]}";
    return "{'layouts': [{'nodes': [%s, %s, %s], 'edges': [%s, %s], 'stations': [{'stationId': 'rack', 'interactionNodeIds': ['b', 'c']}]}]}"
        .formatted(
            node.formatted("a", 0, 0),
            node.formatted("b", 4, 0),
            node.formatted("c", 4, 3),
            edge.formatted("a", "b", first),
            edge.formatted("b", "c", second))
        .replace('\'', '"');
  }
}
