package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.replay.Recordings;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium, with no cluster. */
class PageIT extends InBrowser {
  private static final String IS_EACH_AGENT_PAINTED =
      """
      const live = document.querySelector('#live');
      const probe = new OffscreenCanvas(live.width, live.height).getContext('2d');
      probe.drawImage(live, 0, 0);
      const {data} = probe.getImageData(0, 0, live.width, live.height);
      return [...state.crowd.agents.values()]
        .map((agent) => state.camera.toPixel(agent))
        .every(({x, y}) => data[4 * (Math.floor(y) * live.width + Math.floor(x)) + 3] > 0);
      """;

  /** Ten seconds in which one agent sets out, is turned round halfway through, and arrives. */
  private static final String EVENTS =
      """
      {"type":"map-change","time":100000,"map":"floor","id":"c1","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"position","time":100000,"agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"request","time":101000,"agent":"r1","map":"floor","id":"q1","to":{"x":3,"y":0},"follow":true}
      {"type":"position","time":102000,"agent":"r1","map":"floor","at":{"x":1,"y":0}}
      {"type":"map-change","time":105000,"map":"floor","id":"spill","edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"position","time":110000,"agent":"r1","map":"floor","at":{"x":3,"y":0}}
      """;

  @Test
  void scrubsStepsAndPlaysARecording(@TempDir Path folder) throws IOException {
    Path file = Recordings.record(EVENTS, folder.resolve("run.avro"));
    try (Viewer viewer = Viewer.recording(TestHttpSettings.loopback(0), file)) {
      browser.open(viewer.address() + "#map=floor&agent=r1");
      browser.awaitText("#link", "Recording");
      assertThat(browser.text("#tools")).isEmpty();
      scrubTo(0.7);
      browser.awaitText("#overlays", "spill");
      browser.awaitText("#answers", "Map change: spill");
      browser.awaitText("#agent-facts", "8, the least possible");

      scrubTo(0.3);
      browser.awaitText("#overlays", "None");
      browser.awaitText("#agent-facts", "2, the least possible");
      assertThat(browser.text("#answers")).doesNotContain("spill");

      browser.find("#step").click();
      browser.awaitText("#agent-facts", "8, the least possible");
      browser.find("#step-back").click();
      browser.awaitText("#agent-facts", "2, the least possible");

      browser.find("#speed [value='16']").click();
      browser.find("#play").click();
      browser.awaitText("#agent-status", "Arrived");
      browser.awaitTrue("document.querySelector('#play').ariaLabel === 'Play'");
      assertThat(browser.consoleErrors()).isEmpty();
      browser.leave();
    }
  }

  @Test
  void drawsAnAgentAndItsRouteOnlyOnTheirFloors(@TempDir Path folder) throws IOException {
    String events =
        """
        {"type":"map-change","time":100000,"map":"b","define":{"floors":[{"name":"G","grid":{"rows":["....","...."]}},{"name":"U","grid":{"rows":["....","...."]}}]},"edits":[{"op":"LINK","name":"lift","from":{"x":3,"y":0,"floor":"G"},"to":{"x":3,"y":1,"floor":"U"},"cost":9}]}
        {"type":"position","time":100000,"agent":"r1","map":"b","at":{"x":0,"y":0,"floor":"G"}}
        {"type":"request","time":101000,"agent":"r1","map":"b","to":{"x":0,"y":1,"floor":"U"},"follow":true}
        {"type":"position","time":102000,"agent":"r1","map":"b","at":{"x":1,"y":0}}
        {"type":"position","time":110000,"agent":"r1","map":"b","at":{"x":2,"y":1,"floor":"U"}}
        """;
    try (Viewer viewer =
        Viewer.recording(
            TestHttpSettings.loopback(0), Recordings.record(events, folder.resolve("run.avro")))) {
      browser.open(viewer.address() + "#map=b&agent=r1");
      browser.awaitText("#overlays", "cost 9");
      scrubTo(0.5);
      browser.awaitText("#agent-facts", "1, 0 on G");
      browser.awaitTrue("state.crowd.agents.size === 1");
      assertThat(browser.isPainted(2.5, 0.5)).isTrue();
      assertThat(browser.isPainted(2.5, 1.5)).isFalse();

      browser.find("#floors [title=U]").click();
      browser.awaitTrue(
          "state.shape.floor === 'U' && state.crowd.cursor && !state.crowd.agents.size");
      assertThat(browser.isPainted(2.5, 0.5)).isFalse();
      assertThat(browser.isPainted(2.5, 1.5)).isTrue();

      scrubTo(1);
      browser.awaitTrue("state.crowd.agents.size === 1");
      assertThat(browser.consoleErrors()).isEmpty();
      browser.leave();
    }
  }

  @Test
  void aLinkToAMapThatARecordingDefinesLaterStillLeadsToIt(@TempDir Path folder)
      throws IOException {
    String earlier =
        "{'type':'map-change','time':99000,'map':'attic','define':{'grid':{'rows':['.']}}}\n";
    Path file = Recordings.record(earlier.replace('\'', '"') + EVENTS, folder.resolve("run.avro"));
    try (Viewer viewer = Viewer.recording(TestHttpSettings.loopback(0), file)) {
      browser.open(viewer.address() + "#map=floor");
      browser.awaitText("#notice", "No map at this moment");
      browser.press("]");
      browser.awaitText("#map-facts", "4 × 3 cells");
      assertThat(browser.consoleErrors()).isEmpty();
      browser.leave();
    }
  }

  @Test
  void goingToAMapChangeShowsItsMapItsPlaceAndWhatItDid(@TempDir Path folder) throws IOException {
    String later =
        """
        {"type":"map-change","time":110001,"map":"attic","define":{"grid":{"rows":["........","........"]}}}
        {"type":"map-change","time":110002,"map":"attic","id":"leak","edits":[{"op":"BLOCK","name":"leak","area":{"places":[{"x":6,"y":1}]}}]}
        {"type":"map-change","time":110003,"map":"floor","id":"dry","edits":[{"op":"LIFT","name":"spill"}]}
        """;
    Path file = Recordings.record(EVENTS + later, folder.resolve("run.avro"));
    try (Viewer viewer = Viewer.recording(TestHttpSettings.loopback(0), file)) {
      usePhone();
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");
      assertThat(
              browser.run(
                  "return [...document.querySelectorAll('#marks button')].map(m => m.innerText + '/' + m.offsetWidth)"))
          .isEqualTo(List.of("/28", "/28", "3/28"));

      browser.find("#marks :last-child:is(button)").click();
      browser.find("#marks :last-child:is(button)").click();
      browser.awaitText("#change", "Map change 'leak' (version 4) closes (6,1) as 'leak'");
      assertThat(browser.isOnScreen("#change")).isTrue();
      browser.awaitText("#map-facts", "8 × 2");
      browser.awaitTrue("location.hash === '#map=attic&at=110002'");
      double halo = 14 / ((Number) browser.run("return state.camera.scale")).doubleValue();
      assertThat(browser.isPainted(6 - halo, 1.5)).isTrue();

      browser.find("#next-change").click();
      browser.awaitText("#change", "lifts 'spill' from (2,0)");
      browser.awaitText("#map-facts", "4 × 3");
      browser.leave();
    }
  }

  @Test
  void aLinkOpensARecordingAtItsMomentAndArrowKeysMoveBySeconds(@TempDir Path folder)
      throws IOException {
    Path file = Recordings.record(EVENTS, folder.resolve("run.avro"));
    try (Viewer viewer = Viewer.recording(TestHttpSettings.loopback(0), file)) {
      browser.open(viewer.address() + "#map=floor&at=105500");
      browser.awaitText("#overlays", "spill");
      browser.find("#time").sendKeys(Keys.LEFT);
      browser.awaitText("#overlays", "None");
      browser.awaitTrue("location.hash.endsWith('at=104500')");
      browser.leave();
    }
  }

  /** Drags the slider from its middle. */
  private static void scrubTo(double share) {
    var slider = browser.find("#time");
    int pixels = (int) (slider.getSize().width * (share - 0.5));
    browser.mouse().clickAndHold(slider).moveByOffset(pixels, 0).release().perform();
  }

  @Test
  void aFrameCostsAtMostOneCallForEachAgentInSightAndNoneForTheMap() throws IOException {
    try (var crowd = new Crowd(false);
        Viewer viewer = crowd.feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.crowd.agents.size === " + Crowd.AGENTS);
      Map<?, ?> whole = callsPerFrame();
      assertThat(((Number) whole.get("live")).intValue()).isBetween(1, 30);
      assertThat(browser.run(IS_EACH_AGENT_PAINTED)).isEqualTo(true);
      assertThat(whole.get("ground")).isEqualTo(0L);

      browser.press("+++++");
      assertThat(((Number) callsPerFrame().get("live")).intValue())
          .isBetween(100, Crowd.AGENTS / 10);
      assertThat(browser.consoleErrors()).isEmpty();
      browser.leave();
    }
  }

  /** Counts the calls to each canvas, over ten frames. */
  private static Map<?, ?> callsPerFrame() {
    browser.settle();
    return (Map<?, ?>)
        browser.run(
            """
            const pen = CanvasRenderingContext2D.prototype;
            const methods = Object.entries(Object.getOwnPropertyDescriptors(pen))
              .filter(([, {value}]) => typeof value === 'function');
            const calls = {live: 0, ground: 0};
            let frames = 0;
            for (const [name, {value}] of methods) {
              pen[name] = function (...values) {
                calls[this.canvas.id]++;
                if (name === 'reset' && this.canvas.id === 'live') frames++;
                return value.apply(this, values);
              };
            }
            while (frames < 10) await new Promise(requestAnimationFrame);
            for (const [name, {value}] of methods) pen[name] = value;
            return {live: Math.round(calls.live / frames), ground: calls.ground};
            """);
  }

  @Test
  void showsTheMapAsTheSelectedAgentsProfileSeesIt(@TempDir Path folder) throws IOException {
    String events =
        """
        {"type":"map-change","time":100000,"map":"floor","define":{"grid":{"rows":["....",".@@.","...."]}},"profiles":[{"name":"cart","speed":2}],"edits":[{"op":"BLOCK","name":"stairs","only":["cart"],"area":{"places":[{"x":2,"y":0}]}}]}
        {"type":"request","agent":"r1","map":"floor","from":{"x":0,"y":0},"to":{"x":3,"y":0},"profile":"cart","fastest":true,"follow":true}
        """;
    Path file = Recordings.record(events, folder.resolve("run.avro"));
    try (Viewer viewer = Viewer.recording(TestHttpSettings.loopback(0), file)) {
      browser.open(viewer.address() + "#map=floor&agent=r1");
      browser.awaitText("#agent-facts", "3.5 s");
      browser.awaitText("#profiles [aria-pressed=true]", "cart");
      browser.awaitTrue("state.layers[0]?.applies");
      browser.find("#agent-table").click();
      browser.awaitTrue("state.heat?.maxCost === 4");

      browser.find("#agent-table").click();
      browser.find("#profiles button").click();
      browser.awaitText("#overlays", "for others");
      assertThat(browser.consoleErrors()).isEmpty();
      browser.leave();
    }
  }
}
