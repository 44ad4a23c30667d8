package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.tools.web.HttpCall;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Laying, lifting and undoing with the page's tools. */
class EditingIT extends InBrowser {
  @RegisterExtension static final LiveSite SITE = new LiveSite();

  private static final String DOCK =
      "{'op':'GOAL','name':'dock-1','area':{'places':[{'x':14,'y':1}]}}";

  @Test
  void aWallDrawnWithTheMouseTurnsRoundJustTheAgentThatItAffects() throws IOException {
    SITE.defineFloor("hall");
    for (int row : new int[] {1, 8}) {
      SITE.move("hall", "r" + row, 1, row);
      SITE.startTrip("hall", "r" + row, "'to':{'x':14,'y':" + row + "}");
    }
    SITE.show("hall", 2);
    browser.click(1.5, 1.5);
    browser.awaitText("#agent-facts", "13, the least possible");
    assertThat(browser.isPainted(8.5, 1.5)).isTrue();

    browser.find("#tool-wall").click();
    browser.drag(8.5, 0.5, 8.5, 3.5);
    browser.awaitText("#answers", "Map change: lay wall-1");
    browser.awaitText("#agent-facts", "19, the least possible");
    await().atMost(Duration.ofMinutes(1)).until(() -> browser.isPainted(8.5, 4.5));
    assertThat(browser.isPainted(8.5, 1.5)).isFalse();
    assertThat(browser.run("return state.crowd.agents.get('r8').detouredAt")).isEqualTo(0L);

    browser.awaitText("#overlays", "wall-1");
    browser.press("l");
    browser.click(8.5, 2.5);
    browser.awaitText("#agent-facts", "13, the least possible");
    browser.awaitText("#overlays", "None");
  }

  @Test
  void aClosureWithAGoalsNameAsksFirstAndCanBeUndone() throws IOException {
    SITE.defineFloor("docks");
    SITE.edit("docks", DOCK);
    SITE.move("docks", "bound", 1, 1);
    SITE.startTrip("docks", "bound", "'goal':'dock-1'");
    SITE.showAgent("docks", "bound");
    browser.press("c");

    browser.find("[name=label]").sendKeys("dock-1");
    browser.click(5.5, 5.5);
    browser.awaitText("#confirm", "Replace the goal “dock-1”?");
    assertThat(browser.text("#confirm")).contains("1 agent is on the way there");
    browser.press(Keys.ENTER);
    browser.awaitTrue("!document.querySelector('#confirm').open");

    browser.find("[name=label]").sendKeys("dock-1");
    browser.click(5.5, 5.5);
    browser.awaitText("#confirm", "Replace the goal");
    browser.find("#confirm-yes").click();
    browser.awaitText("#agent-status", "Unknown goal");

    browser.awaitText("#toast", "Undo");
    browser.find("#toast button").click();
    browser.awaitText("#goals", "dock-1");
    browser.awaitText("#agent-facts", "13, the least possible");

    browser.find("#goals .icon").click();
    browser.awaitText("#confirm", "Lift the goal “dock-1”?");
  }

  @Test
  void undoGoesBackThroughOwnEditsButLeavesAnothersAlone() throws IOException {
    SITE.defineFloor("undo");
    SITE.show("undo", 0);
    browser.press("s");
    browser.find("[name=label]").sendKeys("mine");
    browser.click(1.5, 1.5);
    browser.awaitText("#overlays", "mine");
    browser.press("c");
    browser.drag(4.5, 4.5, 5.5, 5.5);
    browser.awaitText("#overlays", "closure-1");
    browser.press("l");
    browser.click(4.5, 4.5);
    browser.awaitText("#toast", "Lifted closure-1");

    browser.press("u");
    browser.awaitText("#toast", "is as it was");
    browser.awaitTrue(
        "state.layers.find(({kind}) => kind === 'closure')?.runs.join() === '68,2,84,2'");
    browser.press("u");
    browser.awaitText("#toast", "is gone");

    SITE.edit("undo", "{'op':'BLOCK','name':'mine','area':{'places':[{'x':9,'y':9}]}}");
    browser.awaitTrue(
        "state.layers.length === 1 && state.layers[0].name === 'mine' && state.layers[0].kind === 'closure'");
    browser.awaitText("#toast", "Someone else has since laid “mine”");
    browser.find("#undo").click();
    browser.awaitText("#toast", "Not undone: “mine” has changed since");
    assertThat(browser.find("#undo").isEnabled()).isFalse();
  }

  @Test
  void liftTakesTheOverlayOnTopAndSaysSoFirst() throws IOException {
    SITE.defineFloor("stack");
    for (String name : List.of("m", "z", "a")) {
      SITE.edit(
          "stack",
          "{'op':'BLOCK','name':'" + name + "','area':{'box':{'x0':4,'y0':4,'x1':6,'y1':6}}}");
    }
    SITE.show("stack", 0);
    browser.awaitTrue("state.layers.length === 3");
    browser.press("l");
    browser.hover(5.5, 5.5);
    browser.awaitText("#preview", "Lifts the closure a");
    browser.click(5.5, 5.5);
    browser.awaitTrue("state.layers.map(({name}) => name).join() === 'm,z'");
  }

  @Test
  void aTimerShowsInTheListAndDoesNotCarryOverToAnotherTool() throws IOException {
    SITE.defineFloor("timed");
    SITE.show("timed", 0);
    browser.press("c");
    browser.find("[name=ttlMs] [value='600000']").click();
    browser.click(2.5, 2.5);
    browser.awaitText("#overlays", "9 min 5");

    browser.find("#tool-goal").click();
    browser.click(6.5, 2.5);
    browser.awaitText("#goals", "goal-1");
    assertThat(browser.run("return state.layers.map(({ttlMs}) => ttlMs)"))
        .isEqualTo(List.of(600_000L, 0L));
  }

  @Test
  void twoPagesThatHaveNotSeenEachOthersEditsUseDifferentNames() throws IOException {
    SITE.defineFloor("shared");
    Set<String> names = new HashSet<>();
    for (int page = 0; page < 2; page++) {
      SITE.show("shared", 0);
      browser.awaitText("#overlays", "None");
      browser.press("c");
      browser.click(2.5, 2.5);
      browser.awaitText("#overlays", "closure-1");
      names.add(browser.text("#overlays .name"));
      browser.press("u");
      browser.awaitText("#overlays", "None");
    }
    assertThat(names).hasSize(2);
  }

  @Test
  void showsWhatAnEditWillTakeAndSendsNoneThatTakesNothing() throws IOException {
    SITE.define(
        "coast",
        "'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':10,'y':0},{'id':'c','x':10,'y':10}],"
            + "'edges':[{'from':'a','to':'b'},{'from':'b','to':'c'}]}");
    SITE.show("coast", 0);
    browser.press("c");
    browser.click(200, 300);
    browser.awaitText("#toast", "Nothing of the map is there");
    browser.drag(200, 300, 400, 500);
    browser.awaitText("#toast", "takes nothing");

    browser.hover(1000, 500);
    browser.awaitText("#preview", "Takes 1 edge");
    assertThat(browser.isPainted(1000, 200)).isTrue();
    browser.hold(800, 800, 1020, 1020);
    browser.awaitText("#preview", "Takes 1 node and 2 edges");
    assertThat(browser.text("#overlays")).isEqualTo("None");
    browser.mouse().release().perform();
    browser.awaitText("#toast", "on 1 node and 2 edges");
  }

  @Test
  void theKeyboardAlonePlacesAGoalAndShowsItsTableAndItsRepair() throws IOException {
    SITE.defineFloor("depot");
    SITE.show("depot", 0);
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
  void aZoneIsDrawnWithItsCapacityAndAClosureForSomeProfiles() throws IOException {
    SITE.defineFloor("kinds");
    SITE.send("{'type':'map-change','map':'kinds','profiles':[{'name':'cart'}]}");
    SITE.show("kinds", 0);
    browser.awaitText("#profiles", "cart");
    browser.press("z");
    browser.find("[name=capacity]").sendKeys(Keys.END, "2");
    browser.drag(1.5, 1.5, 5.5, 5.5);
    browser.awaitText("#overlays", "at most 12");

    browser.press("c");
    browser.find("[name=audience] [value*=except]").click();
    browser.click(9.5, 5.5);
    browser.awaitText("#overlays", "not for 'cart'");
    browser.find("#profiles [title=cart]").click();
    browser.awaitText("#overlays", "for others");
  }

  @Test
  void curlAsksForARouteAndHearsWhatIsWrong() throws IOException {
    SITE.defineFloor("plain");
    HttpCall route =
        HttpCall.post(
            SITE.viewer(),
            "/api/routes",
            "{'agent':'c','map':'plain','from':{'x':0,'y':0},'to':{'x':3,'y':2}}");
    assertThat(route.json().get("cost").asDouble()).isEqualTo(5);
    assertThat(route.json().get("path")).hasSize(6);

    HttpCall refused =
        HttpCall.post(
            SITE.viewer(),
            "/api/events",
            "{'type':'map-change','map':'no-such-map','edits':[{'op':'LIFT','name':'x'}]}");
    assertThat(refused.json().get("accepted").asBoolean(true)).isFalse();
    HttpCall misspelt =
        HttpCall.post(SITE.viewer(), "/api/events", "{'type':'position','agnet':'c'}");
    assertThat(misspelt.status()).isEqualTo(400);
    assertThat(misspelt.body()).contains("did you mean");
    HttpCall file =
        HttpCall.post(
            SITE.viewer(), "/api/events", "{'type':'map-change','map':'m','file':'pom.xml'}");
    assertThat(file.status()).isEqualTo(400);
  }
}
