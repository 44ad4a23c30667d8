package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import org.junit.jupiter.api.Test;

/** Measures the page under a {@link Crowd}. Run it with {@code -Dtest=ViewerFrameRate}. */
class ViewerFrameRate {
  @Test
  void measure() throws Exception {
    try (var browser = new Browser();
        var crowd = new Crowd();
        Viewer viewer = crowd.feed.serve(HttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.fleet.agents.size === " + Crowd.AGENTS);
      Object result =
          browser.run(
              """
              const frame = () => new Promise(requestAnimationFrame);
              for (const end = performance.now() + 3000; performance.now() < end; ) await frame();
              const gaps = [];
              const start = await frame();
              for (let last = start; last - start < 10000; ) {
                const now = await frame();
                gaps.push(now - last);
                last = now;
              }
              gaps.sort((a, b) => a - b);
              const at = (share) => gaps[Math.floor(share * gaps.length)].toFixed(1);
              return `${gaps.length / 10} frames/s; between frames p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`;
              """);
      System.out.println("10,000 moving agents on 1024x1024, 1280x800, no GPU: " + result);
      assertThat(browser.consoleErrors()).isEmpty();
    }
  }
}
