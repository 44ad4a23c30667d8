package dev.wayfield.tools.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Main;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Runs the demo, draws a wall, and saves the README's picture. scripts/viewer-picture runs it. */
class ViewerPicture {
  /** Picks an agent that the wall turned round, and stops the page's updates once it is shown. */
  private static final String FREEZE_AFTER_THE_WALL =
      """
      const {select, watch} = await import('/state.js');
      let picked = false;
      let heatBefore = state.heat;
      watch(['frame', 'heat'], () => {
        const {detours} = state.fleet;
        if (!state.layers.some(({name}) => name === 'wall-1')) {
          heatBefore = state.heat;
        } else if (!picked && detours.length >= 12) {
          picked = true;
          select(detours.toSorted((a, b) => b.path.length - a.path.length)[0].agent);
        } else if (picked && state.agent && state.heat !== heatBefore) {
          window.frozen = true;
          window.fetch = () => new Promise(() => {});
        }
      });
      """;

  @Test
  void take() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process demo =
        new ProcessBuilder(
                java,
                "-cp",
                classPath,
                Main.class.getName(),
                "demo",
                "--no-coordinated",
                "--seconds",
                "600")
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
      // The figures of a service that has only just started say little.
      browser.awaitTrue(
          "state.shape && state.frame.figures.tableShare && performance.now() > 40000");
      browser.press("a", "h", "w");
      browser.awaitTrue("state.heat");
      browser.run(FREEZE_AFTER_THE_WALL);
      browser.drag(66.5, 22.5, 66.5, 56.5);
      browser.press(Keys.ESCAPE);
      browser.awaitTrue("window.frozen");
      browser.screenshot(Path.of("docs/images/viewer.png"));
      assertThat(browser.consoleErrors()).isEmpty();
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }
}
