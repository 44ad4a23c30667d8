package dev.wayfield.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Main;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Runs the demo, draws a wall, and saves the README's picture. scripts/viewer-picture runs it. */
class ViewerPicture {
  @Test
  void take() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process demo =
        new ProcessBuilder(java, "-cp", classPath, Main.class.getName(), "demo", "--seconds", "600")
            .redirectError(Redirect.INHERIT)
            .start();
    try (var browser = new Browser()) {
      String line =
          demo.inputReader(UTF_8)
              .lines()
              .filter(text -> text.startsWith("Viewer"))
              .findFirst()
              .orElseThrow();
      browser.resize(1360, 740, 1.5);
      browser.open(line.substring(line.indexOf("http")));
      browser.awaitTrue(
          "state.shape && state.frame.figures.medianLatencyMs < 150 && state.frame.figures.tableShare > 0.5");
      browser.press("a", "h", "w");
      browser.awaitTrue("state.heat");
      browser.drag(64.5, 22.5, 64.5, 56.5);
      browser.press(Keys.ESCAPE);
      browser.awaitTrue(
          "state.heat.change.startsWith('lay wall') && state.fleet.detours.length > 10");
      browser.run(
          """
          // The agent that is turned round with the most corners still ahead.
          const [{agent}] = state.fleet.detours.toSorted((a, b) => b.points.length - a.points.length);
          (await import('/state.js')).select(agent);
          """);
      browser.awaitText("#answers", "lay wall");
      browser.screenshot(Path.of("docs/images/viewer.png"));
      assertThat(browser.consoleErrors()).isEmpty();
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }
}
