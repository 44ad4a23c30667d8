package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.formats.source.ReadOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListsTest extends MapFileFixture {
  @Test
  void eachDirectionHasItsCostAndANegativeOneClosesIt() {
    MapFile map =
        read("id,source,target,cost,reverse_cost\n1,a,b,2,2\n2,b,c,2,3\n3,c,d,-1,4\n4,d,e,-1,-1\n");
    assertThat(edges(map)).containsExactly("a-b=2", "b>c=2", "c>b=3", "d>c=4");
    assertThat(map.definition().getGraph().getEdges())
        .extracting(Edge::getId)
        .containsExactly("1", "2", "2", "3");
    assertThat(map.notes()).containsExactly("ignored edges that are closed in both directions: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", " "})
  void aHeaderOfItsOwnIsNeverReadAsAGrid(String delimiter) {
    String table = "station1,station2,line,time\n1,2,1,3\n2,3,1,4\n".replace(",", delimiter);
    assertThat(refusal(table)).contains("is not understood", "--columns from=");
    assertThat(edges(read(table, new ReadOptions().columns("from=Station1,to=station2"))))
        .containsExactly("1-2=3", "2-3=4");
  }

  @Test
  void aNamedColumnWinsOverTheUsualOne() {
    var options = new ReadOptions().columns("cost=length_m,speed=v_max");
    MapFile map = read("source,target,cost,length_m,v_max\na,b,0.0004,44,2\n", options);
    assertThat(edges(map)).containsExactly("a-b=44");
    assertThat(map.definition().getGraph().getEdges().get(0).getSpeed()).isEqualTo(2);
    Path file = write("f", "from,to,cost\na,b,1\n");
    assertThat(refusal(file, options)).startsWith("f:1: there is no column 'length_m'");
    assertThat(refusal(file, new ReadOptions().columns("price=cost")))
        .startsWith("f: --columns has 'price=cost'");
  }

  @ParameterizedTest
  @CsvSource({"130,130", "0.13,", "430,"})
  void aLengthIsKeptIfItIsInTheUnitOfTheCoordinates(double stated, Double kept) {
    write("nodes.csv", "id,x,y\na,0,0\nb,100,0\n");
    MapFile map = MapFiles.read(write("edges.csv", "from,to,cost,length\na,b,7," + stated));
    assertThat(map.definition().getGraph().getEdges().get(0).getLength()).isEqualTo(kept);
    assertThat(edges(map)).containsExactly("a-b=7");
  }

  @Test
  void readsTheTablesThatOsmnxSaves() {
    write("nodes.csv", "osmid,y,x\n1,0,10\n2,0,10.001\n");
    MapFile map =
        MapFiles.read(
            write(
                "edges.csv",
                "u,v,oneway,length,speed_kph,access\n1,2,True,120,36,delivery\n2,1,True,120,36,\"['yes', 'private']\"\n"));
    Graph graph = map.definition().getGraph();
    assertThat(graph.getGeographic()).isTrue();
    assertThat(graph.getEdges())
        .extracting(Edge::getLength, Edge::getSpeed, Edge::getDestinationOnly)
        .containsExactly(tuple(120.0, 10.0, true));
  }

  @Test
  void closedEdgesAreLeftOut() {
    assertThat(edges(read("from,to,cost,Blocked\na,b,1,yes\nb,c,2,\n"))).containsExactly("b-c=2");
  }

  @Test
  void costsThatRoundingWouldBlurAreScaled() {
    MapFile map = read("from,to,cost\na,b,0.0004\nb,c,0.0006\n");
    assertThat(edges(map)).containsExactly("a-b=40", "b-c=60");
    assertThat(map.notes())
        .containsExactly("multiplied every cost by 100,000, since costs are rounded to 0.001");
    assertThat(edges(read("from,to,cost\na,b,0.004\nb,c,0.006\n")))
        .containsExactly("a-b=0.004", "b-c=0.006");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name: shed\nsizes:\n- - 0\n  - 1\n- - 2\n  - 3\nwalls:\n- north\n- south\n",
        "services:\n  web:\n    image: nginx\n",
        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nend_header\n0 1\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 5\n2 3 1\n",
        "*Vertices 3\n*Arcs\n1 2 1\n2 3 1\n",
        "VERSION .7\nFIELDS x y z\nWIDTH 1\nHEIGHT 1\nDATA ascii\n1 2 3\n",
        "SQLite format 3\0",
        "<svg/>",
        "<model><link name='base'/></model>",
        "{\"layers\": []}"
      })
  void anotherKindOfFileIsToldThatItsFormatIsUnknown(String text) {
    assertThat(refusal(text)).contains("the format of this file is unknown");
  }

  @Test
  void aLoopDoesNotMakeAGridOfAnEdgeList() {
    assertThat(refusal("1,2,5\n2,3,5\n3,3,1\n3,4,2\n4,1,7\n")).contains("could be an edge list");
  }

  @Test
  void skipsTotalsAndPointsOutOneNumberInTwoSpellings() {
    MapFile map = read("id,source,target,cost\n1,1,2.0,5\n2,2,3,5\nTotal,3,5,10\n");
    assertThat(edges(map)).containsExactly("1-2.0=5", "2-3=5");
    assertThat(map.notes())
        .containsExactly("'2.0' and '2' are different nodes", "ignored rows of totals: 1");
  }
}
