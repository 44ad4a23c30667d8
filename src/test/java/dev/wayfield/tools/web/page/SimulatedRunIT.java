package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The way from a live run to its recording, by the commands that an operator uses. */
class SimulatedRunIT extends InBrowser {
  @RegisterExtension static final LiveSite SITE = new LiveSite();

  @Test
  void aSimulatedRunIsWatchedRecordedAndViewedAgain(@TempDir Path folder) throws Exception {
    SITE.defineFloor("floor");
    SITE.edit("floor", "{'op':'BLOCK','name':'spill','area':{'places':[{'x':8,'y':5}]}}");
    SITE.show("floor", 0);
    Object[] simulate = {
      "simulate", "--on", "floor", "--agents", 5, "--seconds", 3, "--no-closures"
    };
    var simulation = CompletableFuture.supplyAsync(() -> Cli.runAt(SITE.cluster(), simulate));
    browser.awaitTrue("state.crowd.agents.size === 5");
    assertThat(simulation.get().status()).as(simulation.get().err()).isZero();
    browser.awaitTrue("state.crowd.agents.size === 0");

    Path file = folder.resolve("run.avro");
    Cli.Result recorded = Cli.runAt(SITE.cluster(), "record", "-o", file);
    assertThat(recorded.status()).as(recorded.err()).isZero();

    try (var replay = ServerProcess.start("Viewer", folder, "replay", file.toString(), "--view")) {
      browser.open(replay.awaitOutput("(http://\\S+)\\s"));
      browser.awaitTrue("state.shape");
      browser.press("]");
      browser.awaitText("#change", "closes (8,5) as 'spill'");
      browser.press(" ");
      browser.awaitTrue("state.crowd.agents.size === 5");
      browser.press("a");
      browser.awaitText("#answers", "Moved");
      browser.leave();
    }
  }
}
