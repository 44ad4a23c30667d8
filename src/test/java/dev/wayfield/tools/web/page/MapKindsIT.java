package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page on each kind of map: what it draws, and where its clicks land. */
class MapKindsIT extends InBrowser {
  @RegisterExtension static final LiveSite SITE = new LiveSite();

  private static final String ROS_MAP =
      """
      image: lab.pgm
      resolution: 0.5
      origin: [10, 20, %s]
      negate: 0
      occupied_thresh: 0.65
      free_thresh: 0.196
      """;

  /** A ground floor, a ramp beside it, and a deck above its left half that a landing leads to. */
  private static final String TWO_STOREYS =
      """
      'mesh':{'vertices':[
        {'x':0,'y':0,'z':0},{'x':10,'y':0,'z':0},{'x':10,'y':10,'z':0},{'x':0,'y':10,'z':0},
        {'x':20,'y':0,'z':0},{'x':20,'y':10,'z':0},{'x':20,'y':14,'z':0},{'x':18,'y':14,'z':0},{'x':18,'y':10,'z':0},
        {'x':18,'y':11,'z':0},{'x':10,'y':11,'z':4},{'x':10,'y':14,'z':4},{'x':0,'y':14,'z':4},{'x':0,'y':0,'z':4},{'x':10,'y':0,'z':4}],
       'polygons':[[0,1,2,3],[1,4,5,2],[8,5,6,7],[9,7,11,10],[13,14,11,12]]}""";

  @Test
  void wallsAreDrawnOnGraphsMeshesAndGridsWithAFrame() throws IOException {
    var definitions =
        List.of(
            "'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':9,'y':9}],'edges':[{'from':'a','to':'b'}]}",
            "'graph':{'nodes':[{'id':'a'},{'id':'b'}],'edges':[{'from':'a','to':'b','cost':1}]}",
            "'walkable':{'outline':[{'x':0,'y':0},{'x':9,'y':0},{'x':9,'y':9},{'x':0,'y':9}],'maxPolygonSize':1}",
            "'grid':{'rows':['.....','.....','.....'],'frame':{'originX':-7,'originY':3,'resolution':0.05}}");
    for (String definition : definitions) {
      String map = "kind-" + definitions.indexOf(definition);
      SITE.define(map, definition);
      SITE.show(map, 0);
      double width = ((Number) browser.run("return state.shape.width")).doubleValue();
      double height = ((Number) browser.run("return state.shape.height")).doubleValue();
      browser.press("w");
      browser.drag(width / 2, -height / 50, width / 2, height * 1.02);
      browser.awaitText("#overlays", "wall-1");

      browser.press("r");
      browser.click(0, height * 0.995);
      browser.click(width * 0.995, height * 0.005);
      browser.awaitText("#agent-status", "Unreachable");
      assertThat(browser.consoleErrors()).isEmpty();
    }
  }

  @Test
  void aLinkIsDrawnBetweenFloorsAndARouteTakesIt() throws IOException {
    String grid = "'grid':{'moves':'FOUR','rows':['......','......','......']}";
    SITE.define("site", "'floors':[{'name':'G'," + grid + "},{'name':'U'," + grid + "}]");
    SITE.show("site", 0);
    browser.press("k");
    browser.click(5.5, 1.5);
    browser.find("#floors [title=U]").click();
    browser.awaitTrue("state.shape.floor === 'U'");
    browser.click(5.5, 2.5);
    browser.awaitText("#overlays", "cost 10");

    browser.press("r");
    browser.click(2.5, 2.5);
    browser.press("f");
    browser.awaitTrue("state.shape.floor === 'G'");
    browser.click(1.5, 1.5);
    browser.awaitText("#agent-facts", "17, the least possible");
    assertThat(browser.text("#agent-facts")).contains("1, 1 on G");
  }

  @Test
  void aOneWayAreaPointsTheWayOfTheDragOnEveryKindOfAxes() throws IOException {
    String rows = "'moves':'FOUR','rows':['.','.','.','.','.']";
    Map<String, String> headingsByDefinition =
        Map.of(
            "'grid':{" + rows + "}",
            "90°",
            "'grid':{" + rows + ",'frame':{'resolution':0.5,'yaw':30}}",
            "300°",
            "'graph':{'geographic':true,'nodes':[{'id':'n','x':25,'y':60.001},{'id':'s','x':25,'y':60}],'edges':[{'from':'n','to':'s'}]}",
            "180°");
    for (var each : headingsByDefinition.entrySet()) {
      String map = "aisle-" + each.getValue().replace("°", "");
      SITE.define(map, each.getKey());
      SITE.show(map, 0);
      double height = ((Number) browser.run("return state.shape.height")).doubleValue();
      browser.press("o");
      browser.drag(-0.01 * height, 0.3 * height, 0.01 * height, 1.01 * height);
      browser.awaitText("#overlays", each.getValue());

      browser.press("r");
      browser.click(0.5, 0.005 * height);
      browser.click(0.5, 0.995 * height);
      browser.awaitText("#agent-status", "OK");
      browser.click(0.5, 0.995 * height);
      browser.click(0.5, 0.005 * height);
      browser.awaitText("#agent-status", "Unreachable");
    }
  }

  @Test
  void aGoalUpstairsOnAMeshShowsItsOwnTableAndAnEditStaysOnItsLevel() throws IOException {
    SITE.define("storeys", TWO_STOREYS);
    SITE.send("{'type':'position','agent':'climber','map':'storeys','at':{'x':5,'y':3,'z':0}}");
    SITE.startTrip("storeys", "climber", "'to':{'x':5,'y':5,'z':4}");
    SITE.showAgent("storeys", "climber");
    browser.awaitTrue("state.floor === 'Level 1' && state.crowd.agents.size === 1");

    browser.find("#agent-table").click();
    browser.awaitTrue("state.heat && state.shape.level === 1 && state.crowd.cursor");
    assertThat(
            browser.run(
                "return [state.heat.cost(4), state.heat.cost(0) > 20, state.crowd.agents.size]"))
        .isEqualTo(List.of(0L, true, 0L));

    browser.press("c");
    browser.drag(200, 400, 300, 600);
    browser.awaitText("#agent-status", "Blocked goal");
    browser.press("f");
    browser.awaitText("#overlays", "on Level 2");
  }

  @Test
  void showsWhatCanBeReachedFromAClickAndKeepsUpWithTheMap() throws IOException {
    SITE.defineFloor("reach");
    SITE.show("reach", 0);
    browser.press("e");
    browser.find("[name=within]").clear();
    browser.find("[name=within]").sendKeys("2");
    browser.click(5.5, 5.5);
    browser.awaitText("#reach-key", "13 cells within a cost of 2");
    assertThat(browser.groundColour(7.8, 5.5)).isNotEqualTo(browser.groundColour(8.2, 5.5));
    assertThat(browser.groundColour(3.2, 5.5)).isEqualTo(browser.groundColour(7.8, 5.5));

    browser.press("c");
    browser.click(6.5, 5.5);
    browser.awaitText("#reach-key", "11 cells");

    browser.press("e");
    browser.find("#tool-options [name=fastest]").click();
    browser.awaitText("#reach-key", "needs a speed");
  }

  @Test
  void aDroppedFileIsLoadedAfterItsFaultsAndAReplacementAreToldOf() throws IOException {
    SITE.defineFloor("cellar");
    SITE.show("cellar", 0);
    Map<String, String> yaml = Map.of("cellar.yaml", ROS_MAP.formatted(0.0));
    browser.drop(yaml);
    browser.find("[name=map]").sendKeys("-2", Keys.ENTER);
    browser.awaitText("#upload-error", "lab.pgm");
    browser.find("#upload-cancel").click();

    browser.drop(
        Map.of("cellar.yaml", ROS_MAP.formatted(0.0), "lab.pgm", "P2 3 1 255 254 205 0\n"));
    browser.press(Keys.ENTER);
    browser.awaitText("#confirm", "Replace the map “cellar”?");
    browser.find("#confirm-yes").click();
    browser.awaitText("#upload-notes", "unknown cells are walls");
    browser.awaitText("#map-facts", "3 × 1 cells");

    browser.drop(Map.of("attic.yaml", ROS_MAP.formatted(0.0), "lab.pgm", "P2 2 1 255 254 205\n"));
    browser.find("[name=options]").sendKeys("--unknown-open");
    browser.find("[name=load]").click();
    browser.awaitTrue("state.map === 'attic' && state.shape?.kinds.join() === '2,2'");
    leaveAfterFailedCalls();
  }

  /** The image is 4 by 2 cells of half a metre, turned a quarter about its origin at (10, 20). */
  @Test
  void aRosMapWithAYawIsDrawnAndClickedInItsOwnFrame(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("lab.pgm"), "P2 4 2 255 254 254 0 254 254 254 254 254\n");
    Path yaml = Files.writeString(folder.resolve("lab.yaml"), ROS_MAP.formatted(Math.PI / 2));
    assertThat(Cli.runAt(SITE.cluster(), "map", "load", "lab", yaml).status()).isZero();
    SITE.move("lab", "turned", 9.75, 20.25);
    SITE.show("lab", 1);
    assertThat(browser.isPainted(0.5, 1.5)).as("the lower left cell").isTrue();
    assertThat(browser.run("return state.shape.kinds.indexOf(0)")).as("the wall").isEqualTo(2L);

    browser.press("r");
    browser.click(0.5, 0.5);
    browser.click(3.5, 0.5);
    browser.awaitText("#agent-facts", "Goal\n9.25, 21.75");
    assertThat(browser.text("#pointer")).isEqualTo("9.25, 21.75");
    assertThat(browser.isPainted(2.5, 1.5)).as("the way round the wall").isTrue();

    browser.press("c");
    browser.drag(1.5, 1.5, 2.5, 1.5);
    browser.awaitTrue("state.layers[0]?.runs.join() === '5,2'");
    browser.awaitText("#agent-status", "Unreachable");
  }
}
