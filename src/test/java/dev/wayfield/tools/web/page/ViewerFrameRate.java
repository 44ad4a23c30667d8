package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Measures the page under a {@link Crowd}. Run it with {@code -Dtest=ViewerFrameRate}. */
class ViewerFrameRate {
  private static final int WARM_UP_SECONDS = 3;
  private static final int SECONDS = 10;

  /** Gives the milliseconds between frames, in order of size. */
  private static final String GAPS =
      """
      const gaps = [];
      const start = await new Promise(requestAnimationFrame);
      for (let last = start; last - start < 1000 * args[0]; ) {
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps.sort((a, b) => a - b);
      """;

  @Test
  void measure() throws Exception {
    System.out.println("10,000 moving agents on 1024x1024, 1280x800, no GPU");
    try (var browser = new Browser()) {
      try (var crowd = new Crowd(false);
          Viewer viewer = crowd.feed.serve(TestHttpSettings.loopback(0))) {
        open(browser, viewer);
        report(browser, "no fleet, whole map");
        browser.leave();
      }
      try (var crowd = new Crowd(true);
          Viewer viewer = crowd.feed.serve(TestHttpSettings.loopback(0))) {
        open(browser, viewer);
        report(browser, "all members, whole map");
        // The fullest view that has marks, and then the fullest that has grants.
        zoomUntilInSight(browser, 1450);
        report(browser, "all members, 1,450 in sight");
        zoomUntilInSight(browser, 650);
        browser.awaitTrue("state.roster.shown.length > 650");
        report(browser, "all members, 650 in sight, with bodies, grants and waits");
        browser.find("#show-horizons").click();
        browser.find("#show-lostTime").click();
        report(browser, "the same, with horizons and lost time");
      }
    }
  }

  private static void open(Browser browser, Viewer viewer) {
    browser.open(viewer.address().toString());
    browser.awaitTrue("state.roster && state.crowd.agents.size === " + Crowd.AGENTS);
  }

  private static void zoomUntilInSight(Browser browser, int agents) {
    browser.run(
        """
        const [{zoom}, {contains}] = [await import('/gestures.js'), await import('/geometry.js')];
        const inSight = (box) => [...state.crowd.agents.values()].filter((agent) => contains(box, agent));
        while (inSight(state.camera.visible()).length > args[0]) zoom(1.01);
        """,
        agents);
  }

  private static void report(Browser browser, String view) {
    browser.run(GAPS, WARM_UP_SECONDS);
    double before = browser.busySeconds();
    var gaps = (List<?>) browser.run(GAPS, SECONDS);
    System.out.printf(
        Locale.ROOT,
        "%-58s %4.1f frames/s, %4.1f ms of the page's thread for each, p99 gap %.0f ms%n",
        view,
        gaps.size() / (double) SECONDS,
        1000 * (browser.busySeconds() - before) / gaps.size(),
        ((Number) gaps.get(gaps.size() * 99 / 100)).doubleValue());
    assertThat(browser.consoleErrors()).isEmpty();
  }
}
