package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Getting to the page and round it: links, the token, the search and the keyboard's focus. */
class NavigationIT extends InBrowser {
  private final FixedFeed feed =
      new FixedFeed()
          .change("{'map':'attic','define':{'grid':{'rows':['..']}}}")
          .change("{'map':'hall','define':{'grid':{'rows':['....','....']}}}");

  @BeforeEach
  void placeAnAgent() {
    feed.agents.apply(
        Positions.of("r1", "hall", Places.at(1.0, 1.0), null, false), System.currentTimeMillis());
  }

  @Test
  void aLinkPastedIntoAnOpenTabIsFollowedOrSaysWhatIsMissing() throws IOException {
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitText("#map-facts", "2 × 1");

      browser.run("location.hash = 'agent=r1'");
      browser.awaitText("#map-facts", "4 × 2");
      browser.awaitText("#agent-facts", "1, 1");

      browser.run("location.hash = 'map=cellar'");
      browser.awaitText("#notice", "No map is named “cellar”");

      browser.run("location.hash = 'map=hall&agent=nobody&goal=dock&floor=9'");
      browser.awaitText("#agent-message", "No agent of this name");
      browser.awaitText("#missing-key", "No goal is named “dock”");
      browser.awaitText("#toast", "no floor named “9”");

      browser.run("location.hash = 'map=attic&agent=r1'");
      browser.awaitText("#agent-map", "hall");
      browser.find("#agent-map").click();
      browser.awaitTrue("location.hash === '#map=hall&agent=r1'");
      browser.leave();
    }
  }

  @Test
  void withNoTokenThePageAsksForItAndKeepsTheLink() throws IOException {
    String token = "sixteen+letters/long";
    try (Viewer viewer = feed.serve(new HttpSettings("127.0.0.1", 0, token, List.of(), true))) {
      browser.open(viewer.address() + "#map=hall");
      browser.find("[name=token]").sendKeys("a guess", Keys.ENTER);
      browser.awaitElement("[role=alert]:not([hidden])");

      browser.find("[name=token]").sendKeys(token, Keys.ENTER);
      browser.awaitElement("#stage");
      browser.awaitText("#map-facts", "4 × 2");
      leaveAfterFailedCalls();
    }
  }

  @Test
  void theSearchIgnoresSpacesAtItsEnds() throws IOException {
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");
      browser.press("/", " r1 ", Keys.ENTER);
      browser.awaitText("#agent-name", "r1");
      browser.leave();
    }
  }

  @Test
  void theFocusStaysOnAMapThatIsChosenByKeyboard() throws IOException {
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");
      browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
      browser.awaitText("#map-facts", "4 × 2");
      assertThat(browser.run("return document.activeElement.title")).isEqualTo("hall");
      browser.leave();
    }
  }

  @Test
  void aOneWayRoadHasAnArrowAndATwoWayRoadNone() throws IOException {
    feed.change(
        "{'map':'town','define':{'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':10,'y':0},{'id':'c','x':0,'y':5},{'id':'d','x':10,'y':5}],"
            + "'edges':[{'from':'a','to':'b'},{'from':'c','to':'d','oneWay':true}]}}}");
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address() + "#map=town");
      browser.awaitTrue("state.shape");
      assertThat(browser.isGroundPainted(496, 3)).as("behind the middle").isTrue();
      assertThat(browser.isGroundPainted(504, 3)).as("ahead of it").isFalse();
      assertThat(browser.isGroundPainted(496, 503) || browser.isGroundPainted(504, 503)).isFalse();
      browser.leave();
    }
  }
}
