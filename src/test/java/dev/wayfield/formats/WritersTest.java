package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Frame;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Moves;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.edit.LiveMap;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritersTest extends MapFileFixture {
  private List<String> losses;

  @Test
  void writesAGridWithItsOverlaysAsCellsOfTheSameFrame() throws IOException {
    MapFile again =
        rewritten(
            read(
                "{'grid':{'rows':['.2.','@..'],'moves':'FOUR','frame':{'resolution':2}}}"
                    .replace('\'', '"')),
            "{'op':'BLOCK','name':'spill','area':{'places':[{'x':1,'y':3}]}}",
            "{'op':'COST','name':'crowd','factor':1.25,'area':{'places':[{'x':3,'y':3}]}}");
    var grid = again.definition().getGrid();
    assertThat(grid.getRows()).containsExactly("@..", "@..");
    assertThat(grid.getFactors().get(1)).isEqualTo(2.5);
    assertThat(grid.getMoves()).isEqualTo(Moves.FOUR);
    assertThat(grid.getFrame()).isEqualTo(new Frame(0.0, 0.0, 2.0, 0.0));
    assertThat(losses).isEmpty();
  }

  @Test
  void writesTheOpenArcsOfAGraphAtTheirCostNow() throws IOException {
    MapFile again =
        rewritten(
            sample("depot-edges.csv"),
            "{'op':'BLOCK','area':{'edges':[{'from':'Café','to':'Dock'}]}}",
            "{'op':'COST','factor':2,'area':{'places':[{'node':'Store'}]}}");
    assertThat(nodes(again)).isEqualTo(nodes(sample("depot-edges.csv")));
    assertThat(edges(again))
        .containsExactly("Dock>Café=12.5", "Café>Store=3000", "Store>Dock=5", "Dock>Store=10");
  }

  @ParameterizedTest
  @CsvSource({"'from,to,cost,length_m;a,b,3,40', 40", "'from,to,cost;a,b,3', 3"})
  void keepsTheLengthOfAnEdgeWhoseCostHasAFactor(String rows, double length) throws IOException {
    MapFile again =
        rewritten(
            read(rows.replace(';', '\n')),
            "{'op':'COST','factor':2,'area':{'edges':[{'from':'a','to':'b'}]}}");

    assertThat(edges(again)).contains("a>b=6");
    assertThat(again.layout().stepLength(0, 1)).isEqualTo(length);
  }

  @Test
  void writesTheOpenPolygonsOfAMeshAndSaysWhatIsLost() throws IOException {
    MapFile again =
        rewritten(
            sample("ramp.obj"),
            "{'op':'BLOCK','area':{'places':[{'x':1,'y':1}]}}",
            "{'op':'COST','factor':2,'area':{'places':[{'x':3,'y':1}]}}",
            "{'op':'GOAL','name':'top','area':{'places':[{'x':3,'y':1}]}}");
    assertThat(area(again)).isCloseTo(5, within(1e-9));
    assertThat(again.definition().getMesh().getVertices()).contains(Places.of(4.5, 2.0, 1.0, null));
    assertThat(losses).hasSize(2);
  }

  @Test
  void readsAChangeAsAMapOnlyIfNoEditWouldBeLost() {
    String change =
        "{'type':'map-change','map':'m','define':{'grid':{'rows':['.@']}},'edits':[]}"
            .replace('\'', '"');
    assertThat(rows(read(change))).containsExactly(".@");
    assertThat(refusal(change.replace("[]", "[{}]"))).startsWith("f: this holds events");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [{'x':1,'y':2},{'x':3,'y':4,'z':5}] | {'type':'LineString','coordinates':[[1.0,2.0],[3.0,4.0,5.0]]}
      [{'x':1,'y':2}]                     | {'type':'Point','coordinates':[1.0,2.0]}
      [{'node':'a'},{'node':'b'}]         | null
      []                                  | null
      """)
  void writesARouteAsValidGeoJson(String path, String geometry) throws IOException {
    String answer =
        "{'agent':'a','status':'OK','source':'TABLE','cause':'REQUEST','cost':7,'path':"
            + path
            + "}";
    var out = new StringWriter();
    GeoJsonRouteWriter.write(EventJson.parse(answer.replace('\'', '"'), FullPath.class), out);
    var feature = new ObjectMapper().readTree(out.toString()).at("/features/0");
    assertThat(feature.get("geometry").toString()).isEqualTo(geometry.replace('\'', '"'));
    assertThat(feature.at("/properties/cost").asDouble()).isEqualTo(7);
  }

  private MapFile rewritten(MapFile file, String... edits) throws IOException {
    var map = new LiveMap(file.layout());
    map.edit(
        Stream.of(edits).map(edit -> EventJson.parse(edit.replace('\'', '"'), Edit.class)).toList(),
        1);
    losses = MapWriter.write(map, folder.resolve("now.json"));
    return MapFiles.read(folder.resolve("now.json"));
  }
}
