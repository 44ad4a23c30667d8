package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.FormatMethod;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.HttpCall;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page in Chromium, on a real broker with the real service. */
class LiveViewerIT {
  private static Browser browser;
  private static WayfieldService service;
  private static Viewer viewer;

  @BeforeAll
  static void start() throws IOException {
    browser = new Browser();
    Cluster cluster = SharedCluster.withFreshPrefix();
    service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS.withPartitions(2));
    service.awaitReady();
    viewer = Viewer.live(HttpSettings.loopback(0), cluster, InstanceStatus.NONE);
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable opened : new AutoCloseable[] {browser, viewer, service}) {
      if (opened != null) {
        opened.close();
      }
    }
  }

  @AfterEach
  void theConsoleIsClean() {
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aWallDrawnWithTheMouseTurnsRoundJustTheAgentThatItAffects() throws IOException {
    defineFloor("hall");
    startTrip("hall", "r1", 1);
    startTrip("hall", "r2", 8);
    show("hall", 2);
    browser.click(1.5, 1.5);
    browser.awaitText("#agent-facts", "13, the least possible");
    assertThat(browser.isPainted(8.5, 1.5)).isTrue();

    browser.find("#tool-wall").click();
    browser.drag(8.5, 0.5, 8.5, 3.5);

    browser.awaitText("#answers", "Map change: lay wall-1");
    browser.awaitText("#agent-facts", "19, the least possible");
    await().atMost(Duration.ofMinutes(1)).until(() -> browser.isPainted(8.5, 4.5));
    assertThat(browser.isPainted(8.5, 1.5)).isFalse();
    assertThat(browser.run("return state.fleet.agents.get('r2').detouredAt")).isEqualTo(0L);

    browser.awaitText("#overlays", "wall-1");
    browser.press("l");
    browser.click(8.5, 2.5);
    browser.awaitText("#agent-facts", "13, the least possible");
    browser.awaitText("#overlays", "None");
  }

  @Test
  void namesThatLookLikeMarkupAreShownAsText() throws IOException {
    String markup = "<img src=x onerror=alert(1)>";
    defineFloor(markup);
    startTrip(markup, markup, 1);
    browser.open(viewer.address().toString());
    browser.awaitText("#maps", markup);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                HttpCall.get(viewer, "/api/agents?name=onerror")
                    .json()
                    .findValuesAsText("map")
                    .contains(markup));
    browser.press("/", "ONERROR");
    browser.awaitText("#matches", markup);
    browser.press(Keys.ENTER);
    browser.awaitText("#agent-status", "OK");
    assertThat(browser.text("#agent-name")).isEqualTo(markup);

    send(
        "{'type':'map-change','map':'%1$s','id':'%1$s','edits':[{'op':'BLOCK','name':'%1$s','area':{'places':[{'x':5,'y':1}]}}]}",
        markup);
    browser.awaitText("#overlays", markup);
    browser.awaitText("#answers", "Map change: " + markup);
    assertThat(browser.run("return document.querySelectorAll('img[src=x]').length")).isEqualTo(0L);
  }

  @Test
  void twoClicksAskForARouteWithTheOptionsOfTheForm() throws IOException {
    defineFloor("yard");
    show("yard", 0);
    browser.press("r");
    browser.find("option[value=dijkstra]").click();
    browser.click(1.5, 1.5);
    browser.click(6.5, 1.5);
    browser.awaitText("#answers", "cost 5 · search");
    browser.awaitText("#explored-key", "cells explored");

    browser.find("#add-via").click();
    browser.click(3.5, 3.5);
    browser.awaitText("#agent-facts", "9, the least possible");

    browser.find("#add-avoid").click();
    browser.drag(5.5, 0.5, 5.5, 9.5);
    browser.awaitText("#agent-status", "Unreachable");
    browser.find("[name=partial]").click();
    browser.awaitTrue("state.agent.path.at(-1)?.x === 4");
  }

  @Test
  void theKeyboardAlonePlacesAGoalAndShowsItsTableAndItsRepair() throws IOException {
    defineFloor("depot");
    show("depot", 0);
    browser.press("g", Keys.ENTER, Keys.ENTER);
    browser.awaitText("#goals", "goal-1");
    browser.press("h");
    browser.awaitText("#heat-key", "Cost 0");
    assertThat(browser.text("#repair-key")).isEmpty();

    browser.press(
        "s", Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.ENTER, Keys.DOWN, Keys.DOWN, Keys.ENTER);
    browser.awaitText("#overlays", "×5");
    browser.awaitText("#repair-key", "repaired after lay slow-1");
  }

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
      send("{'type':'map-change','map':'%s','define':{%s}}", map, definition);
      show(map, 0);
      double width = ((Number) browser.run("return state.shape.width")).doubleValue();
      double height = ((Number) browser.run("return state.shape.height")).doubleValue();
      browser.press("w");
      browser.drag(width / 2, -height / 50, width / 2, height * 1.02);
      browser.awaitText("#overlays", "wall-1");

      browser.press("r");
      browser.click(width * 0.05, height * 0.9);
      browser.click(width * 0.95, height * 0.1);
      browser.awaitText("#agent-status", "Unreachable");
      theConsoleIsClean();
    }
  }

  @Test
  void curlAsksForARouteAndHearsWhatIsWrong() throws IOException {
    defineFloor("plain");
    HttpCall route =
        HttpCall.post(
            viewer,
            "/api/routes",
            "{'agent':'c','map':'plain','from':{'x':0,'y':0},'to':{'x':3,'y':2}}");
    assertThat(route.json().get("cost").asDouble()).isEqualTo(5);
    assertThat(route.json().get("path")).hasSize(6);

    HttpCall refused =
        HttpCall.post(
            viewer,
            "/api/events",
            "{'type':'map-change','map':'no-such-map','edits':[{'op':'LIFT','name':'x'}]}");
    assertThat(refused.json().get("accepted").asBoolean(true)).isFalse();
    HttpCall misspelt = HttpCall.post(viewer, "/api/events", "{'type':'position','agnet':'c'}");
    assertThat(misspelt.status()).isEqualTo(400);
    assertThat(misspelt.body()).contains("did you mean");
    HttpCall file =
        HttpCall.post(viewer, "/api/events", "{'type':'map-change','map':'m','file':'pom.xml'}");
    assertThat(file.status()).isEqualTo(400);
  }

  @Test
  void theFiguresCountDeadLetters() throws IOException {
    browser.open(viewer.address().toString());
    browser.awaitText("#figures", "dead letters");
    send(
        "{'type':'position','agent':'early','map':'m','at':{'x':0,'y':0},'time':%d}",
        Long.MAX_VALUE / 2);
    browser.awaitText("#figures .alarm", "1");
  }

  private static void defineFloor(String map) throws IOException {
    String rows = String.join(",", Collections.nCopies(10, "'" + ".".repeat(16) + "'"));
    send(
        "{'type':'map-change','map':'%s','define':{'grid':{'moves':'FOUR','rows':[%s]}}}",
        map, rows);
  }

  private static void startTrip(String map, String agent, int row) throws IOException {
    send("{'type':'position','agent':'%s','map':'%s','at':{'x':1,'y':%d}}", agent, map, row);
    send(
        "{'type':'request','agent':'%s','map':'%s','id':'q','to':{'x':14,'y':%d},'follow':true}",
        agent, map, row);
  }

  @FormatMethod
  private static void send(String json, Object... values) throws IOException {
    HttpCall call = HttpCall.post(viewer, "/api/events", String.format(json, values));
    assertThat(call.status()).as(call.body()).isIn(200, 202);
    assertThat(call.json().path("accepted").asBoolean(true)).as(call.body()).isTrue();
  }

  private static void show(String map, int agents) {
    browser.open(viewer.address().toString());
    browser.awaitText("#maps", map);
    browser.find("#maps [title='" + map + "']").click();
    browser.find("#fit").click();
    browser.awaitTrue("state.shape && state.fleet.agents.size === " + agents);
    browser.run("document.activeElement.blur()");
  }
}
