package dev.wayfield.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphFilesTest extends MapFileFixture {
  @Test
  void readsAnEdgeListWithTheNodeListBesideIt() {
    MapFile map = sample("depot-edges.csv");
    assertThat(nodes(map)).containsExactly("Dock@0,0", "Café@10.5,0", "Store@3,-4");
    assertThat(edges(map)).containsExactly("Dock-Café=12.5", "Café>Store=1500", "Store-Dock");
    assertThat(map.definition().getGraph().getEdges())
        .extracting("width")
        .containsExactly(2.4, null, 0.8);
    assertThat(map.notes()).containsExactly("read the nodes from depot-nodes.csv");
  }

  @Test
  void knowsOtherHeadingsAndNotesTheRest() {
    MapFile map = read("Name;Target;Source;Length (m);Two-Way\nHigh St;b;a;1,5;no\n");
    assertThat(edges(map)).containsExactly("a>b=1.5");
    assertThat(map.notes()).containsExactly("ignored the column 'Name'");
  }

  @Test
  void readsEdgeListsWithLessInThem() {
    assertThat(edges(read("a,b,2\nb,c,0\n"))).containsExactly("a-b=2", "b-c=0");
    assertThat(edges(read("from to\na b\n", new ReadOptions().oneWay(true))))
        .containsExactly("a>b=1");
    assertThat(edges(read("1 2 3\n2 3 4\n", new ReadOptions().format(MapFormat.EDGE_CSV))))
        .containsExactly("1-2=3", "2-3=4");
  }

  @Test
  void takesLatitudeAndLongitudeByTheirHeadings() {
    var options =
        new ReadOptions()
            .nodes(write("n", "id,lat,lon\nCafe\u0301,43.7,7.4\nb,43.8,7.5\nTotal,87.5,14.9\n"));
    MapFile map = read("from,to\nCafé,b\n", options);
    assertThat(nodes(map)).startsWith("Café@7.4,43.7", "b@7.5,43.8");
    assertThat(map.definition().getGraph().getGeographic()).isTrue();
    assertThat(map.notes()).containsExactly("nodes with no edge: 1, such as 'Total'");
  }

  @Test
  void namesTheFileOfAFaultBetweenEdgesAndNodes() {
    Path edges = write("e", "from,to\n\na,b\n");
    assertThat(refusal(edges, new ReadOptions().nodes(write("n", "id,x,y\na,0,0\n"))))
        .startsWith("e:3: the edge names node 'b'");
    assertThat(refusal(edges, new ReadOptions().nodes(write("n", "id,x,y\na,0,0\na,1,1\n"))))
        .startsWith("n:3: node 'a' is defined twice");
    assertThat(refusal(edges, new ReadOptions().nodes(write("n", "id,lon,lat\na,0,95\n"))))
        .startsWith("n:2: 0, 95 is not a longitude and a latitude");
  }

  @Test
  void refusesNamesThatAreNotUtf8() {
    Path file = write("f", "from,to,cost\nCafé,Cafè,1\n".getBytes(ISO_8859_1));
    assertThat(refusal(file, new ReadOptions())).startsWith("f:2: the name").contains("not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from,to,cost,id\na,b,1,Tor Ä\nb,c,1,Tor Ö",
        """
        [{"type":"LineString","coordinates":[[0,0],[500,0]]},
         {"type":"Feature","properties":{"name":"Tor Ä"},"geometry":{"type":"Point","coordinates":[0,0]}},
         {"type":"Feature","properties":{"name":"Tor Ö"},"geometry":{"type":"Point","coordinates":[500,0]}}]""",
        """
        {"layouts":[{"nodes":[{"nodeId":"a","mapId":"Süd","nodePosition":{"x":0,"y":0}}]}]}""",
        """
        {"layouts":[{"nodes":[{"nodeId":"a","nodePosition":{"x":0,"y":0},
         "vehicleTypeNodeProperties":[{"vehicleTypeId":"Träger"}]}]}]}""",
        """
        {"graph":{"nodes":[{"id":"Café"}],"edges":[]}}"""
      })
  void refusesEveryOtherKindOfNameThatIsNotUtf8(String text) {
    assertThat(read(text).layout().nodeCount()).isPositive();
    assertThat(refusal(write("f", text.getBytes(ISO_8859_1)), new ReadOptions()))
        .contains("not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({
    "GEOMETRYCOLLECTION(, 20000",
    "'POLYGON ((0 0, 1 0, 1 1, 0 0))', 1",
    "LINESTRING (0, 1"
  })
  void refusesAnEdgeWhoseGeometryIsNoLine(String geometry, int times) {
    String graph =
        """
        <graphml><graph><node id="a"><data key="x">0</data><data key="y">0</data></node>
        <edge source="a" target="a"><data key="geometry">%s</data></edge></graph></graphml>""";

    assertThat(refusal(graph.formatted(geometry.repeat(times)))).startsWith("f:2: the geometry is");
  }

  @Test
  void refusesANodeWithOneCoordinate() {
    assertThat(
            refusal(
                """
                <graphml><graph>
                <node id="a"><data key="x">1</data></node><edge source="a" target="a"/>
                </graph></graphml>"""))
        .startsWith("f:2: node 'a' has only one coordinate");
  }

  @Test
  void readsDimacsWithItsCoordinates() {
    assertThat(edges(sample("ring.gr"))).containsExactly("1>2=7", "2>3=0", "3>1=1200");
    assertThat(nodes(sample("ring.gr"))).startsWith("1@7420000,43730000");
    assertThat(nodes(sample("ring.gr", new ReadOptions().geographic(true))))
        .startsWith("1@7.42,43.73");
    assertThat(nodes(read(text("ring.gr")))).containsExactly("1", "2", "3");
  }

  @Test
  void joinsGeoJsonLinesAtEveryEqualVertex() {
    MapFile map = sample("streets.geojson");
    assertThat(nodes(map))
        .containsExactly("0@7.42,43.73", "1@7.421,43.73", "2@7.422,43.73", "3@7.421,43.731");
    assertThat(edges(map)).containsExactly("0-1", "1-2", "1>3");
    assertThat(map.definition().getGraph().getGeographic()).isTrue();
    assertThat(map.notes()).containsExactly("ignored points: 1");
  }

  @Test
  void readsProjectedLinesAsPlanarOneFeatureToALine() {
    MapFile map =
        read(
            """
        {"type": "LineString", "coordinates": [[0, 0], [500, 0]]}
        {"type": "LineString", "coordinates": [[-0.0, 0], [0, 9]]}
        """);
    assertThat(edges(map)).containsExactly("0-1", "0-2");
    assertThat(map.definition().getGraph().getGeographic()).isFalse();
  }

  @Test
  void costsNav2EdgesAsNav2Does() {
    MapFile map = sample("nav2.geojson");
    assertThat(edges(map)).containsExactly("0>1=2.5", "1>0=10", "1>0");
    assertThat(map.definition().getGraph().getGeographic()).isFalse();
    assertThat(refusal(text("nav2.geojson").replace("\"endid\": 1", "\"endid\": 7")))
        .startsWith("f:2: the edge names node '7'");
  }

  @Test
  void keepsWhatALifVehicleMayUse() {
    assertThat(nodes(sample("plant.lif.json"))).containsExactly("a@0,0", "b@4.5,0", "c@4.5,3");
    assertThat(edges(sample("plant.lif.json"))).containsExactly("a>b", "a>b", "b>a", "b>c");
    assertThat(edges(sample("plant.lif.json", new ReadOptions().vehicle("tug"))))
        .containsExactly("a>b");
    assertThat(refusal(write("f", text("plant.lif.json")), new ReadOptions().vehicle("bus")))
        .endsWith("choose from ['fork', 'tug']");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      from,to,cost/a,b,-3          | f:2: the cost -3 is negative
      from,to,cost/a,b,1,5         | f:2: row has 4 cells, but there are 3 columns
      from,to,cost/a,b,1/b         | f:3: the row has nothing under 'to'
      from,to,cost/a,b,            | f:2: the edge has no cost
      from,to,cost,Cost/a,b,1,2    | f:1: there are two columns 'cost'
      from,to,oneway/a,b,maybe     | f:2: the direction 'maybe' is not clear
      von;nach;kosten/a;b;1        | f: the header 'von;nach;kosten' is not understood
      1,2,5/2,3,5/3,4,5/4,1,5      | f: these numbers could be an edge list or a grid of costs
      id,x,y/a,0,0                 | f: this is a node list
      p sp 2 1/a 1 3 5             | f:2: there is no node 3
      p sp 2 1/a 1 2 -5            | f:2: the cost -5 is negative
      p sp 2 2/a 1 2 5             | f:2: the file ends after 1 arcs, but the header says 2
      p sp 2 1/a 1 2               | f:2: 'a 1 2' is not 'a FROM TO COST'
      p sp 2000000000 1/a 1 2 5    | f:1: 2,000,000,000 nodes are over the limit of 10,000,000
      p sp 2 10000001/a 1 2 5      | f:1: 10,000,001 arcs are over the limit of 10,000,000
      p sp 2 1/a 1 2 1e18          | f: the edge from '1' to '2' costs
      {"type":"LineString",/"coordinates":[[0,0],[1]]} | f: coordinates[1] is not a position
      {"type":"LineString",/"coordinates":[[0,0]       | f:2: not valid JSON
      """)
  void namesThePlaceAndTheCause(String lines, String message) {
    assertThat(refusal(lines.replace('/', '\n'))).startsWith(message);
  }

  @Test
  void lifVehicleTypesBecomeProfilesWithTheirSpeeds() {
    MapDefinition plant = sample("plant.lif.json").definition();

    assertThat(plant.getProfiles())
        .extracting(AgentProfile::getName)
        .containsExactly("fork", "tug");
    assertThat(plant.getGraph().getEdges())
        .extracting(Edge::getFrom, Edge::getTo, Edge::getSpeed, Edge::getExcept)
        .containsExactly(
            tuple("a", "b", 1.5, List.of("fork")),
            tuple("a", "b", 0.5, List.of("tug")),
            tuple("b", "a", null, List.of("tug")),
            tuple("b", "c", null, List.of("fork", "tug")));
  }
}
