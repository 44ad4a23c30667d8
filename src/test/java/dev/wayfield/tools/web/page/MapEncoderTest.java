package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.tools.web.HttpCall;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Maps, tables and searches as the page gets them, on maps small enough to work out by hand. */
class MapEncoderTest {
  private final FixedFeed feed = new FixedFeed();
  private Viewer viewer;

  @BeforeEach
  void start() throws IOException {
    viewer = feed.serve(TestHttpSettings.loopback(0));
    // Cells:  0 1 2
    //         3 # 5
    //         6 7 8
    feed.change(
        "{'map':'m','define':{'grid':{'rows':['...','.@.','...'],'moves':'FOUR'}},"
            + "'edits':[{'op':'GOAL','name':'dock','area':{'places':[{'x':0,'y':0}]}}]}");
  }

  @AfterEach
  void stop() {
    viewer.close();
  }

  @Test
  void aTableShowsCostsArrowsAndWhatTheLastChangeRepaired() throws IOException {
    assertThat(get("/api/table?map=m&goal=dock").get("repaired")).isEmpty();
    closeCellOne();

    JsonNode table = get("/api/table?map=m&goal=dock");
    assertThat(table.get("maxCost").asDouble()).isEqualTo(6);
    ByteBuffer levels = buffer(table.get("levels"));
    assertThat(IntStream.range(0, 9).map(cell -> levels.getChar(2 * cell)))
        .map(level -> level == 0xFFFF ? -1 : Math.round(6f * level / 0xFFFE))
        .containsExactly(0, -1, 6, 1, -1, 5, 2, 3, 4);
    assertThat(ints(table.get("next"))).containsExactly(-1, -1, 5, 0, -1, 8, 3, 6, 7);
    assertThat(table.get("repaired").toString()).isEqualTo("[1,2,5,1]");
    assertThat(table.get("change").asText()).isEqualTo("spill");

    feed.change("{'map':'m','edits':[{'op':'LIFT','name':'nothing'}]}");
    assertThat(get("/api/table?map=m&goal=dock").get("repaired")).isEmpty();
  }

  @Test
  void theTerrainIsSentAgainOnlyAfterAPermanentEdit() throws IOException {
    closeCellOne();
    JsonNode map = get("/api/map?map=m&terrainVersion=1");
    assertThat(map.has("terrain")).isFalse();
    assertThat(map.at("/layers/1/runs").toString()).isEqualTo("[1,1]");

    feed.change("{'map':'m','edits':[{'op':'COST','factor':3,'area':{'places':[{'x':2,'y':2}]}}]}");
    assertThat(get("/api/map?map=m&terrainVersion=1").at("/terrain/ground").binaryValue())
        .containsExactly(2, 2, 2, 2, 0, 2, 2, 2, 4);
  }

  @Test
  void exploredNodesComeInTheOrderOfTheSearch() throws IOException {
    closeCellOne();
    String request =
        "{'agent':'a','map':'m','from':{'x':0,'y':0},'to':{'x':2,'y':0},'algorithm':'dijkstra'}";
    assertThat(ints(HttpCall.post(viewer, "/api/explored", request).json().get("nodes")))
        .startsWith(0, 3, 6, 7, 8, 5);
  }

  @Test
  void aGraphWithNoCoordinatesIsLeftForThePageToLayOut() throws IOException {
    feed.change(
        "{'map':'g','define':{'graph':{'nodes':[{'id':'a'},{'id':'b'}],"
            + "'edges':[{'from':'b','to':'a','cost':1,'oneWay':true}]}},"
            + "'edits':[{'op':'BLOCK','name':'x','area':{'edges':[{'from':'b','to':'a'}]}}]}");
    JsonNode map = get("/api/map?map=g");
    assertThat(map.get("terrain").has("points")).isFalse();
    assertThat(ints(map.at("/terrain/arcs"))).containsExactly(1, 0);
    assertThat(map.at("/layers/0/arcs").toString()).isEqualTo("[1,0]");
  }

  @Test
  void showsOneFloorAsOneProfileSeesIt() throws IOException {
    feed.change(
        "{'map':'b','define':{'floors':[{'name':'G','grid':{'rows':['...']}},{'name':'U','grid':{'rows':['..']}}]},"
            + "'profiles':[{'name':'dog'}],'edits':[{'op':'GOAL','name':'dock','area':{'places':[{'x':0,'y':0,'floor':'G'}]}},"
            + "{'op':'LINK','name':'stairs','from':{'x':2,'y':0,'floor':'G'},'to':{'x':1,'y':0,'floor':'U'},'cost':5,'only':['dog']}]}");
    JsonNode upstairs = get("/api/map?map=b&floor=U");
    assertThat(upstairs.at("/terrain/width").asInt()).isEqualTo(2);
    assertThat(upstairs.at("/layers/0/runs")).as("the dock is downstairs").isEmpty();

    assertThat(upstairs.at("/layers/1/applies").asBoolean()).isFalse();
    assertThat(get("/api/map?map=b&floor=U&profile=dog").at("/layers/1/runs").toString())
        .isEqualTo("[1,1]");

    assertThat(get("/api/table?map=b&goal=dock&floor=U").get("maxCost").asDouble()).isEqualTo(2);
    JsonNode table = get("/api/table?map=b&goal=dock&floor=U&profile=dog");
    assertThat(table.get("maxCost").asDouble()).isEqualTo(8);
    assertThat(ints(table.get("next"))).as("no arrow points along a link").containsExactly(1, -1);
  }

  @Test
  void showsOneFloorOfAGraphWithItsOneWayEdges() throws IOException {
    feed.change(
        "{'map':'g','define':{'graph':{'nodes':[{'id':'g','x':0,'y':0,'floor':'G'},{'id':'a','x':0,'y':0,'floor':'U'},{'id':'b','x':1,'y':0,'floor':'U'}],"
            + "'edges':[{'from':'g','to':'a','cost':3},{'from':'a','to':'b'}]}},"
            + "'edits':[{'op':'ONE_WAY','name':'west','heading':180,'area':{'places':[{'node':'b'}]}}]}");
    JsonNode map = get("/api/map?map=g&floor=U");
    assertThat(map.at("/terrain/ids").toString()).isEqualTo("[\"a\",\"b\"]");
    assertThat(ints(map.at("/terrain/arcs"))).containsExactly(0, 1, 1, 0);
    assertThat(map.at("/terrain/landings").toString()).isEqualTo("[0]");
    assertThat(map.at("/layers/0/arrows").toString()).isEqualTo("[1,0]");
  }

  @Test
  void showsThePiecesOfACutMesh() throws IOException {
    feed.change(
        "{'map':'n','define':{'walkable':{'outline':[{'x':0,'y':0},{'x':9,'y':0},{'x':9,'y':4},{'x':0,'y':4}]}},"
            + "'edits':[{'op':'GOAL','name':'dock','area':{'places':[{'x':1,'y':2}]}}]}");
    long whole = get("/api/map?map=n").get("terrainVersion").asLong();
    feed.change(
        "{'map':'n','edits':[{'op':'BLOCK','name':'door','area':{'box':{'x0':4,'y0':0,'x1':5,'y1':4}}}]}");

    assertThat(ints(get("/api/map?map=n&terrainVersion=" + whole).at("/terrain/firstCorner")))
        .containsExactly(0, 4, 8, 12);
    ByteBuffer levels = buffer(get("/api/table?map=n&goal=dock&radius=0.5").get("levels"));
    assertThat(IntStream.range(0, 3).map(piece -> levels.getChar(2 * piece)))
        .containsExactlyInAnyOrder(0, 0xFFFF, 0xFFFF);
    String request =
        "{'agent':'a','map':'n','from':{'x':1,'y':1},'to':{'x':3,'y':3},'radius':0.5,'algorithm':'dijkstra'}";
    assertThat(ints(HttpCall.post(viewer, "/api/explored", request).json().get("nodes")))
        .hasSize(1);
  }

  @Test
  void whatIsNotThereIsNull() throws IOException {
    assertThat(get("/api/table?map=m&goal=nowhere").isNull()).isTrue();
    feed.change("{'map':'m','remove':true}");
    assertThat(get("/api/map?map=m").isNull()).isTrue();
    assertThat(get("/api/frame").get("maps")).isEmpty();
  }

  private void closeCellOne() {
    feed.change(
        "{'map':'m','id':'spill','edits':[{'op':'BLOCK','name':'spill','area':{'places':[{'x':1,'y':0}]}}]}");
  }

  private JsonNode get(String path) throws IOException {
    return HttpCall.get(viewer, path).json();
  }

  private static ByteBuffer buffer(JsonNode packed) throws IOException {
    return ByteBuffer.wrap(packed.binaryValue()).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int[] ints(JsonNode packed) throws IOException {
    ByteBuffer bytes = buffer(packed);
    return IntStream.range(0, bytes.limit() / 4).map(i -> bytes.getInt(4 * i)).toArray();
  }
}
