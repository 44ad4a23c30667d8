package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.tools.web.HttpCall;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** What the page says of an agent, and the routes that it asks for itself. */
class AgentPanelIT extends InBrowser {
  @RegisterExtension static final LiveSite SITE = new LiveSite();

  private static final String WALL =
      "{'op':'BLOCK','name':'w','area':{'box':{'x0':8,'y0':0,'x1':8,'y1':%d}}}";
  private static final String ROAD =
      "'graph':{'nodes':[{'id':'a','x':500000,'y':6672000},{'id':'b','x':500100,'y':6672000},{'id':'c','x':500100,'y':6672060}],"
          + "'edges':[{'from':'a','to':'b','speed':10},{'from':'b','to':'c','speed':10}]}";

  @Test
  void aOneOffRouteDoesNotStandInForTheTrip() throws IOException {
    SITE.defineFloor("both");
    SITE.move("both", "both", 1, 1);
    SITE.startTrip("both", "both", "'to':{'x':14,'y':1}");
    SITE.showAgent("both", "both");

    HttpCall.post(SITE.viewer(), "/api/routes", "{'agent':'both','map':'both','to':{'x':1,'y':8}}");
    browser.awaitText("#one-offs", "To 1, 8");
    assertThat(browser.text("#agent-facts"))
        .contains("14, 1", "13, the least")
        .doesNotContain("1, 8");
    assertThat(browser.isPainted(8.5, 1.5)).isTrue();
    assertThat(browser.isPainted(1.5, 5.5)).isFalse();

    SITE.edit("both", WALL.formatted(9));
    browser.awaitText("#agent-status", "Unreachable");
    SITE.move("both", "both", 14, 1);
    browser.awaitText("#agent-status", "Arrived");
  }

  @Test
  void aTripThatReplacesOneWithTheSameIdOrNoneIsNotShownAsCancelled() throws IOException {
    SITE.defineFloor("again");
    SITE.move("again", "again", 0, 0);
    SITE.startTrip("again", "again", "'to':{'x':15,'y':9}");
    SITE.showAgent("again", "again");
    for (int goal = 10; goal < 14; goal++) {
      String id = goal < 12 ? "" : ",'id':'same'";
      SITE.startTrip("again", "again", "'to':{'x':" + goal + ",'y':0}" + id);
      browser.awaitText("#agent-facts", goal + ", the least");
      SITE.move("again", "again", 0, 0);
      browser.awaitTrue(
          "state.agent.latest.cause === 'POSITION' && state.agent.activity === 'moving'");
      assertThat(browser.text("#agent")).doesNotContain("Cancelled");
    }
    SITE.send("{'type':'request','agent':'again','cancel':true}");
    browser.awaitText("#agent-status", "Cancelled");
  }

  @Test
  void anAgentThatGetsOnlyNextStepsShowsItsStepItsGoalAndALikelyRoute() throws IOException {
    SITE.defineFloor("steps");
    SITE.edit("steps", "{'op':'GOAL','name':'dock','area':{'places':[{'x':14,'y':1}]}}");
    SITE.move("steps", "steps", 1, 1);
    SITE.startTrip("steps", "steps", "'goal':'dock','answer':'NEXT_STEP'");
    SITE.showAgent("steps", "steps");

    browser.awaitText("#agent-facts", "The viewer's estimate");
    assertThat(browser.text("#agent-facts")).contains("Next\n2, 1", "Goal\ndock");
    assertThat(browser.isPainted(2.0, 1.5)).isTrue();
    assertThat(browser.run("return state.estimate.map(({x}) => x)")).isEqualTo(List.of(2L, 14L));

    SITE.edit("steps", WALL.formatted(3));
    browser.awaitTrue("state.estimate?.some(({y}) => y === 4)");
  }

  @Test
  void showsWhereAPositionWasMatchedInFullAndHowLongTheRestIs() throws IOException {
    SITE.define("road", ROAD);
    SITE.move("road", "van", 500025.25, 6672012.5);
    SITE.startTrip("road", "van", "'to':{'node':'c'}");
    SITE.showAgent("road", "van");

    browser.awaitText("#agent-facts", "Matched to\n500025.25, 6672000 (12.5 away)");
    assertThat(browser.text("#agent-facts"))
        .contains("At\n500025.25, 6672012.5", "Length left\n134.8", "Time left\n13.5 s");
    assertThat(browser.isPainted(252.5, 600)).isTrue();

    SITE.move("road", "van", 0.1 + 0.2, 7);
    browser.awaitText("#agent-message", "(0.3, 7)");
  }

  @Test
  void twoClicksAskForARouteWithTheOptionsOfTheForm() throws IOException {
    SITE.defineFloor("yard");
    SITE.show("yard", 0);
    browser.press("r");
    browser.find("#more-options summary").click();
    browser.find("option[value=dijkstra]").click();
    browser.click(1.5, 1.5);
    browser.click(6.5, 1.5);
    browser.awaitText("#one-offs", "cost 5 · search");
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
  void aRouteThatIsNoTripIsAskedForAgainWhenTheMapChanges() throws IOException {
    SITE.defineFloor("once");
    SITE.show("once", 0);
    browser.press("r");
    browser.click(1.5, 1.5);
    browser.click(14.5, 1.5);
    browser.awaitText("#agent-facts", "13, the least possible");

    browser.press("w");
    browser.drag(8.5, 0.5, 8.5, 3.5);
    browser.awaitText("#agent-facts", "19, the least possible");

    browser.press("r");
    browser.find("[name=follow]").click();
    browser.awaitText("#answers", "Asked");
    browser.find("[name=follow]").click();
    browser.awaitTrue("!state.agent.onTrip && state.agent.latest.request === state.awaitedRoute");
    browser.awaitText("#answers", "Cancelled");
    assertThat(browser.text("#agent-status")).isEqualTo("OK");
  }

  @Test
  void anotherAgentsOneOffRouteSaysThatTheMapHasChangedSince() throws IOException {
    SITE.defineFloor("stale");
    SITE.send(
        "{'type':'request','agent':'stale','map':'stale','from':{'x':1,'y':1},'to':{'x':14,'y':1}}");
    SITE.showAgent("stale", "stale");
    SITE.edit("stale", WALL.formatted(3));
    browser.awaitText("#agent-facts", "13, before the map changed");
  }

  @Test
  void onAPhoneARouteToANamedGoalForAProfileShowsUnderTheMap() throws IOException {
    SITE.defineFloor("phone");
    SITE.send(
        "{'type':'map-change','map':'phone','profiles':[{'name':'cart','speed':2}],'edits':[%s,%s]}",
        "{'op':'GOAL','name':'dock','area':{'places':[{'x':14,'y':1}]}}",
        WALL.formatted(3).replace("'name'", "'only':['cart'],'name'"));
    usePhone();
    SITE.show("phone", 0);
    browser.find("#tool-route").click();
    browser.find("[name=goal] [value=dock]").click();
    browser.run("scrollTo(0, 0)");
    browser.click(1.5, 1.5);

    browser.awaitText("#summary", "OK · cost 13");
    assertThat(browser.isOnScreen("#summary")).isTrue();
    assertThat(browser.text("#pointer")).isEqualTo("1, 1");
    assertThat(browser.isOnScreen("#pointer")).isTrue();

    browser.find("[name=profile] [value=cart]").click();
    browser.awaitText("#summary", "cost 19 · length 19 · 9.5 s");
    browser.awaitText("#profiles [aria-pressed=true]", "speed 2");
  }

  @Test
  void namesThatLookLikeMarkupAreShownAsText() throws IOException {
    String markup = "<img src=x onerror=alert(1)>";
    SITE.defineFloor(markup);
    SITE.move(markup, markup, 1, 1);
    SITE.startTrip(markup, markup, "'to':{'x':14,'y':1}");
    browser.open(SITE.viewer().address().toString());
    browser.awaitText("#maps", markup);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                HttpCall.get(SITE.viewer(), "/api/agents?name=onerror")
                    .json()
                    .findValuesAsText("map")
                    .contains(markup));

    browser.press("/", "ONERROR");
    browser.awaitText("#matches", markup);
    browser.press(Keys.ENTER);
    browser.awaitText("#agent-status", "OK");
    assertThat(browser.text("#agent-name")).isEqualTo(markup);

    SITE.send(
        "{'type':'map-change','map':'%1$s','id':'%1$s','edits':[{'op':'BLOCK','name':'%1$s','area':{'places':[{'x':5,'y':1}]}}]}",
        markup);
    browser.awaitText("#overlays", markup);
    browser.awaitText("#answers", "Map change: " + markup);
    browser.find("#overlays .icon").click();
    browser.awaitText("#toast", "Lifted " + markup);
    assertThat(browser.run("return document.querySelectorAll('img[src=x]').length")).isEqualTo(0L);
  }

  @Test
  void theFiguresCountDeadLetters() throws IOException {
    browser.open(SITE.viewer().address().toString());
    browser.awaitText("#figures", "dead letters");
    SITE.send(
        "{'type':'position','agent':'early','map':'m','at':{'x':0,'y':0},'time':%d}",
        Long.MAX_VALUE / 2);
    browser.awaitText("#figures .alarm", "1");
  }
}
