package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.Recordings;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Recorded fleets in Chromium. {@link LiveFleetIT} has what needs a cluster. */
class FleetPageIT extends InBrowser {
  private static final long START = 1_800_000_000_000L;

  /**
   * A corridor in which "dead" takes a grant into a zone and falls silent. "a" queues behind it
   * from the first second on, and "b" behind that from the fourth. After three hours it is removed.
   */
  private static final String CORRIDOR =
      """
      {"type":"map-change","time":1800000000000,"map":"m","define":{"grid":{"rows":["............","@@@@@@@@@@@@","............"],"moves":"FOUR"}},"edits":[{"op":"ZONE","name":"bridge","capacity":1,"area":{"box":{"x0":4,"y0":0,"x1":5,"y1":0}}}]}
      {"type":"position","agent":"dead","map":"m","at":{"x":2,"y":0},"coordinated":true}
      {"type":"position","agent":"a","map":"m","at":{"x":1,"y":0},"coordinated":true}
      {"type":"position","agent":"b","map":"m","at":{"x":0,"y":0},"coordinated":true}
      {"type":"position","agent":"parked","map":"m","at":{"x":6,"y":2},"coordinated":true,"halted":true}
      {"type":"request","agent":"dead","map":"m","to":{"x":11,"y":0},"follow":true,"lookahead":2}
      {"type":"request","time":1800000001000,"agent":"a","map":"m","to":{"x":10,"y":0},"follow":true}
      {"type":"request","time":1800000004000,"agent":"b","map":"m","to":{"x":9,"y":0},"follow":true}
      {"type":"position","time":1800000030000,"agent":"parked","map":"m","at":{"x":6,"y":2},"halted":true}
      {"type":"position","time":1800010800000,"agent":"parked","map":"m","at":{"x":6,"y":2},"halted":true}
      {"type":"position","time":1800010900000,"agent":"dead","gone":true}
      """;

  @TempDir private Path folder;
  private Viewer viewer;

  @AfterEach
  void stopTheViewer() {
    assertThat(browser.consoleErrors()).isEmpty();
    browser.leave();
    viewer.close();
  }

  @Test
  void showsWhoWaitsForWhomAndForHowLong() throws IOException {
    open(CORRIDOR, 0);
    goTo(7000);
    browser.awaitText("#fleet-waits", "6 s");
    assertThat(words("#fleet-waits")).isEqualTo("a for dead 6 s b for a 3 s");
    assertThat(words("#fleet-counts")).contains("Moving 1 Held 2", "Stalled 0", "Halted 1");
    // The arrow from a to dead bows over the edge between their cells.
    assertThat(isPaintedBetween(2, 0, 0.45)).isTrue();
    browser.find("#show-waits").click();
    assertThat(isPaintedBetween(2, 0, 0.45)).isFalse();

    browser.find("#fleet-waits [title=b]").click();
    browser.awaitText("#member-chain", "dead");
    assertThat(words("#member-chain")).isEqualTo("a for dead Held dead Moving");
    assertThat(browser.text("#agent-status")).isEqualTo("Held");
    assertThat(browser.text("#member-actions")).as("a recording is read-only").isEmpty();

    goTo(30_000);
    browser.awaitText("#fleet-stalls", "30 s");
    browser.awaitText("#member-chain", "Stalled");
    goTo(2000);
    browser.awaitText("#fleet-counts", "Idle\n1");
    assertThat(words("#fleet-waits")).isEqualTo("a for dead 1 s");
    assertThat(browser.text("#fleet-stalls")).isEmpty();
  }

  @Test
  void drawsGrantsAndHorizons() throws IOException {
    open(CORRIDOR, 0);
    browser.awaitText("#fleet-counts", "Moving\n1");
    assertThat(browser.isPainted(4.5, 0.5)).as("the end of the grant").isTrue();
    assertThat(browser.isPainted(5.5, 0.5)).isFalse();

    browser.find("#show-grants").click();
    assertThat(browser.isPainted(4.5, 0.5)).isFalse();
    browser.find("#show-horizons").click();
    browser.awaitTrue("state.roster.shown.some(({horizon}) => horizon)");
    assertThat(isPaintedBetween(10.5, 0.4, 0.6)).isTrue();
    assertThat(isPaintedBetween(3.5, 0.4, 0.6)).as("it starts where the grant ends").isFalse();
  }

  @Test
  void aMemberThatHasLongBeenSilentStillHoldsItsZone() throws IOException {
    int lastSteps = Recordings.stepsOf(Recordings.parse(CORRIDOR)).size() - 3;
    for (int first : new int[] {0, lastSteps}) {
      open(CORRIDOR, first);
      goTo(10_850_000);
      browser.awaitText("#fleet-stalls", "3 h");
      assertThat(words("#fleet-zones")).isEqualTo("bridge dead 1 of 1");
      browser.click(2.5, 0.5);
      browser.awaitText("#member-facts", "Last report\n3 h 1 min ago");
      assertThat(browser.text("#agent-status")).isEqualTo("Stalled");
      assertThat(words("#member-facts")).contains("Granted 2 places");

      goTo(10_900_000);
      browser.awaitText("#fleet-zones", "0 of 1");
      browser.awaitTrue("!state.crowd.agents.has('dead')");
    }
  }

  @Test
  void mapsWhereTimeIsLost() throws IOException {
    open(CORRIDOR, 0);
    goTo(21_000);
    String bare = groundAt(1.5, 0.5);
    browser.press("x");
    browser.awaitText("#fleet-lost-total", "37 s in all");
    assertThat(words("#fleet-losses")).isEqualTo("1, 0 20 s 0, 0 17 s");
    assertThat(groundAt(1.5, 0.5)).isNotEqualTo(bare);
    assertThat(groundAt(9.5, 0.5)).isEqualTo(bare);

    browser.press("x");
    browser.awaitTrue("!state.lostTime");
    assertThat(groundAt(1.5, 0.5)).isEqualTo(bare);
  }

  @Test
  void drawsBodiesAtTheirSize() throws IOException {
    String row = "\"" + ".".repeat(40) + "\"";
    String events =
        """
        {"type":"map-change","time":1800000000000,"map":"m","define":{"grid":{"rows":[%s],"frame":{"resolution":0.1}}},"profiles":[{"name":"fork","radius":0.6}]}
        {"type":"position","agent":"fork","map":"m","at":{"x":1.05,"y":0.95},"coordinated":true,"profile":"fork"}
        {"type":"position","agent":"cart","map":"m","at":{"x":3.05,"y":0.95},"coordinated":true,"halted":true}
        {"type":"request","agent":"cart","map":"m","to":{"x":3.05,"y":0.95},"follow":true,"radius":0.3}
        {"type":"map-change","time":1800000005000,"map":"m","profiles":[{"name":"fork","radius":0.4}]}
        """
            .formatted(String.join(",", Collections.nCopies(20, row)));
    open(events, 0);
    browser.awaitText("#fleet-size", "2 members");
    assertRadius(10.5, 6);
    assertRadius(30.5, 3);
    browser.click(15.5, 10.5);
    browser.awaitText("#member-facts", "Radius\n0.6");

    browser.press(Keys.ESCAPE);
    goTo(5000);
    assertRadius(10.5, 4);
  }

  @Test
  void drawsABodyInMetresOnAGeographicGraph() throws IOException {
    // The two nodes are 100 m apart, and so are 1,000 drawing units.
    open(
        """
        {"type":"map-change","time":1800000000000,"map":"m","define":{"graph":{"geographic":true,"nodes":[{"id":"w","x":10,"y":60},{"id":"e","x":10.0017986,"y":60}],"edges":[{"from":"w","to":"e"}]}},"profiles":[{"name":"truck","radius":8}]}
        {"type":"position","agent":"truck","map":"m","at":{"node":"w"},"coordinated":true,"profile":"truck"}
        """,
        0);
    assertThat(browser.isPainted(76, 0)).isTrue();
    assertThat(browser.isPainted(84, 0)).isFalse();
  }

  @Test
  void showsThePlacesThatACutGrantKeeps() throws IOException {
    open(
        """
        {"type":"map-change","time":1800000000000,"map":"m","define":{"grid":{"rows":["........"]}},"edits":[{"op":"ZONE","name":"far","capacity":2,"area":{"places":[{"x":4,"y":0}]}}]}
        {"type":"request","agent":"r","map":"m","from":{"x":0,"y":0},"to":{"x":7,"y":0},"follow":true,"coordinated":true,"lookahead":4}
        {"type":"map-change","time":1800000001000,"map":"m","edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
        {"type":"position","time":1800000002000,"agent":"r","map":"m","at":{"x":0,"y":0},"halted":true}
        """,
        0);
    goTo(1000);
    assertThat(browser.isPainted(4.5, 0.5)).isTrue();
    assertThat(words("#fleet-zones")).isEqualTo("far r 1 of 2");
    assertThat(textsOnTheMap()).containsExactlyInAnyOrder("far 1/2", "r");
    browser.click(0.5, 0.5);
    browser.awaitText("#member-facts", "Also holds\n3 places");

    goTo(2000);
    assertThat(browser.isPainted(4.5, 0.5)).isFalse();
    assertThat(words("#fleet-zones")).isEqualTo("far 0 of 2");
  }

  @Test
  void drawsALargeFleetInFullOnlyWhereThePageLooks() throws IOException {
    try (var crowd = new Crowd(true)) {
      viewer = crowd.feed.serve(TestHttpSettings.loopback(0));
      browser.open(viewer.address().toString());
      browser.awaitText("#fleet-size", "10,000 members");
      assertThat(browser.run("return state.roster.shown.length")).isEqualTo(0L);

      browser.press("++++++");
      browser.awaitTrue("state.roster.shown.length > 20 && state.roster.shown.length < 300");
    }
  }

  /** Of the body round a point of the tenth row, in cells. */
  private static void assertRadius(double x, double radius) {
    assertThat(browser.isPainted(x + radius - 0.2, 10.5)).isTrue();
    assertThat(browser.isPainted(x + radius + 0.2, 10.5)).isFalse();
  }

  /** Opens a recording of some events, which starts from a checkpoint of the first steps. */
  private void open(String events, int first) throws IOException {
    browser.leave();
    if (viewer != null) {
      viewer.close();
    }
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(events));
    Path file = Recordings.write(steps, first, Planner.REVISION, folder.resolve(first + ".avro"));
    viewer = Viewer.recording(TestHttpSettings.loopback(0), file);
    browser.open(viewer.address() + "#map=m");
    browser.awaitTrue("state.roster?.size");
  }

  private static void goTo(long sinceStart) {
    browser.run("(await import('/state.js')).update({at: args[0]})", START + sinceStart);
    browser.awaitTrue("state.roster.time === " + (START + sinceStart));
  }

  private static String words(String selector) {
    return StringUtils.normalizeSpace(browser.text(selector));
  }

  /** Whether anything that moves is painted on an upright line. */
  private static boolean isPaintedBetween(double x, double y0, double y1) {
    return !pixels("#live", x, y0, y1).matches("[0,]*");
  }

  private static List<Object> textsOnTheMap() {
    return List.copyOf(
        (List<?>)
            browser.run(
                """
                const pen = document.querySelector('#live').getContext('2d');
                const texts = new Set();
                pen.fillText = (text) => texts.add(text);
                while (!texts.size) await new Promise(requestAnimationFrame);
                delete pen.fillText;
                return [...texts];
                """));
  }

  private static String groundAt(double x, double y) {
    return pixels("#ground", x, y, y);
  }

  private static String pixels(String canvas, double x, double y0, double y1) {
    browser.settle();
    return (String)
        browser.run(
            """
            const [top, bottom] = [args[2], args[3]].map((y) => state.camera.toPixel({x: args[1], y}));
            const height = Math.round(bottom.y - top.y) + 1;
            const probe = new OffscreenCanvas(1, height).getContext('2d');
            probe.drawImage(document.querySelector(args[0]), -Math.round(top.x), -Math.round(top.y));
            return probe.getImageData(0, 0, 1, height).data.join();
            """,
            canvas,
            x,
            y0,
            y1);
  }
}
