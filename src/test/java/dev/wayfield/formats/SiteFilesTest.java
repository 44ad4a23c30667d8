package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Turn;
import dev.wayfield.formats.source.ReadOptions;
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
  void aVehicleThatCannotRotateMustFaceAsTheNodeSays() {
    String rigid =
        "'vehicleOrientation': 0, 'orientationType': 'GLOBAL', 'rotationAtEndNodeAllowed': 'NONE'";
    String layout = lif(rigid, rigid);
    assertThat(graph(read(layout.replace("\"v\"}", "\"v\", \"theta\": 0}"))).getTurns()).isEmpty();
    assertThat(graph(read(layout.replace("\"v\"}", "\"v\", \"theta\": 1}"))).getTurns()).hasSize(1);
  }

  @Test
  void aLoadOfUnknownHeightKeepsToTheHighestLifEdges() {
    String layout = lif("'maxHeight': 4", "'maxHeight': 2");
    assertThat(graph(read(layout)).getEdges())
        .extracting(Edge::getExcept)
        .containsExactly(List.of(), List.of("v:loaded"));
    assertThat(edges(read(layout, new ReadOptions().vehicleHeight(2.1)))).containsExactly("a>b");
    assertThat(edges(read(layout, new ReadOptions().vehicleHeight(2.0))))
        .containsExactly("a>b", "b>c");
    assertThat(read(lif("'maxHeight': 0", "")).notes()).isEmpty();
  }

  @Test
  void readsTheSecondVersionOfLif() {
    MapFile map = sample("hall.lif2.json");
    assertThat(map.definition().getProfiles())
        .extracting(AgentProfile::getName)
        .containsExactly("acme.lifter", "acme.lifter:loaded", "acme.tug");
    assertThat(graph(map).getEdges())
        .extracting(Edge::getExcept, Edge::getSpeed, Edge::getLength)
        .containsExactly(tuple(List.of("acme.lifter:loaded"), 0.5, 6.0));
  }

  @Test
  void anEdgeIntoANodeThatBarsItsLoadIsForNobody() {
    String loadedOnly =
        text("hall.lif2.json")
            .replace(
                "\"unloaded\": true, \"loaded\": false", "\"unloaded\": false, \"loaded\": true");
    assertThat(graph(read(loadedOnly, new ReadOptions().vehicle("acme.lifter"))).getEdges())
        .extracting(Edge::getOnly)
        .containsExactly(List.of("acme.lifter:loaded"));
    String emptyEdge =
        loadedOnly.replace(
            "\"maximumSpeed\"", "\"loadRestriction\": {\"loaded\": false}, \"maximumSpeed\"");
    assertThat(edges(read(emptyEdge, new ReadOptions().vehicle("acme.lifter")))).isEmpty();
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
  }

  /** The roof is drawn at twice the scale and turned. The lift passes the store with no door. */
  @Test
  void alignsTheLevelsOfABuildingAndFindsItsLifts() {
    MapFile map = sample("tower.building.yaml");
    Node garden = graph(map).getNodes().get(5);
    assertThat(garden.getX()).isCloseTo(9, within(1e-9));
    assertThat(garden.getY()).isCloseTo(-2, within(1e-9));
    assertThat(edges(map))
        .containsExactly(
            "dock>ground:1",
            "ground:1>dock",
            "store:0-shelf",
            "ground:1-roof:0=10",
            "roof:0-garden");
    assertThat(refusal(text("tower.building.yaml").replace("[100, 200, east]", "")))
        .contains("levels.roof shares fewer than two fiducials with 'ground'");
    assertThat(refusal(text("tower.building.yaml").replace("reference_image", "wgs84")))
        .contains("building_map_generator nav");
  }

  @Test
  void aLaneThatIsDrivenBackwardsIsClosedToRobotsThatCannot() {
    assertThat(graph(sample("tower.building.yaml")).getEdges())
        .extracting(Edge::getExcept)
        .startsWith(List.of(), List.of("forward-only"), List.of());
    String generated =
        text("office.nav.yaml").replace("[1, 2, {}]", "[1, 2, {orientation_constraint: backward}]");
    assertThat(graph(read(generated)).getEdges().get(2).getExcept())
        .containsExactly("forward-only");
  }

  @Test
  void eachRoutingGroupPaysItsOwnCosts() {
    MapFile map = read(text("plant.opentcs.xml").replace("Infinity", "9000"));
    assertThat(graph(map).getEdges().subList(2, 4))
        .extracting(Edge::getCost, Edge::getLength, Edge::getOnly, Edge::getExcept)
        .containsExactly(
            tuple(3.0, 3.0, List.of(), List.of("heavy")),
            tuple(9.0, 3.0, List.of("heavy"), List.of()));
  }

  /** A box of 1,000 a side is the editor's default, and says nothing. */
  @ParameterizedTest
  @CsvSource({"1500,0,false", "1400,0,true", "1500,50,true", "1000,0,false"})
  void aGroupKeepsOffPointsThatItsVehiclesExceed(int room, int offset, boolean barred) {
    String model =
        text("plant.opentcs.xml")
            .replace(
                "<vehicle name=\"V1\">",
                "<vehicle name='V1'><boundingBox length='1500' width='1000' height='1000' referenceOffsetX='%d'/>"
                    .formatted(offset))
            .replace(
                "PARK_POSITION\"/>",
                "PARK_POSITION\"><maxVehicleBoundingBox length='%d' width='1000' height='1000'/></point>"
                    .formatted(room));
    assertThat(graph(read(model)).getEdges().subList(0, 2))
        .extracting(Edge::getExcept)
        .containsExactly(List.of(), barred ? List.of("heavy") : List.of());
  }

  @Test
  void aNav2PenaltyAddsToTheCost() {
    String graph =
        """
        {"features": [
          {"properties": {"id": 0}, "geometry": {"type": "Point", "coordinates": [0, 0]}},
          {"properties": {"id": 1}, "geometry": {"type": "Point", "coordinates": [3, 4]}},
          {"properties": {"startid": 0, "endid": 1, "metadata": {"penalty": 7}}},
          {"properties": {"startid": 1, "endid": 0, "metadata": {"penalty": 7, "speed_limit": 0.5}}}]}""";
    assertThat(edges(read(graph))).containsExactly("0>1=12", "1>0=17");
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

  @ParameterizedTest
  @ValueSource(strings = {"*slow", "{<<: *slow}"})
  void refusesALaneWhoseOptionsAreAnAlias(String options) {
    String graph =
        """
        levels:
          L1:
            vertices: [[0, 0, {}], [5, 0, {}]]
            lanes:
              - [0, 1, &slow {speed_limit: 0.2}]
              - [1, 0, %s]
        """;

    assertThat(refusal(graph.formatted(options))).startsWith("f:6: '*slow' is an alias");
  }
}
