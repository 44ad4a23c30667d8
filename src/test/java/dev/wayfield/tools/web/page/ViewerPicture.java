package dev.wayfield.tools.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Main;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/**
 * Runs the demo, draws a zone and a wall, and saves the README's picture. scripts/viewer-picture
 * runs it.
 */
class ViewerPicture {
  /** Stops the page's updates once it shows the members that the wall turned round. */
  private static final String FREEZE_AFTER_THE_WALL =
      """
      const {watch} = await import('/state.js');
      watch(['roster'], () => {
        const walled = state.layers.some(({name}) => name === 'spill');
        if (walled && state.crowd.detours.filter(({time}) => time > args[0]).length >= 8) {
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
      browser.resize(1480, 800, 1.5);
      String address = line.substring(line.indexOf("http"));
      browser.open(address);
      browser.awaitTrue("state.roster?.counts.moving");
      browser.press("z");
      browser.find("[name=label]").sendKeys("crossing");
      browser.find("[name=capacity]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "3");
      browser.drag(77.5, 39.5, 82.5, 48.5);
      browser.awaitText("#fleet-zones", "crossing");
      // The service warms up meanwhile, and has the processor to itself.
      browser.leave();
      Thread.sleep(45_000);
      browser.open(address);
      browser.awaitTrue(
          "performance.now() > 8000 && (state.frame?.figures.medianLatencyMs ?? Infinity) < 500");
      browser.press("x");
      browser.find("#tool-wall").click();
      browser.find("[name=label]").sendKeys("spill");
      browser.run(FREEZE_AFTER_THE_WALL, System.currentTimeMillis());
      browser.drag(49.5, 22.5, 49.5, 56.5);
      browser.find("#tool-select").click();
      browser.mouse().moveToElement(browser.find("h1")).perform();
      browser.awaitTrue("window.frozen");
      browser.run("(await import('/panels/toast.js')).dismiss()");
      browser.screenshot(Path.of("docs/images/viewer.png"));
      assertThat(browser.consoleErrors()).isEmpty();
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }
}
