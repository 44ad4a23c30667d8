package dev.wayfield.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo outside this checkout: from a path with a space, by a link, in another folder. */
class InstalledElsewhereIT {
  @TempDir private Path folder;

  @Test
  void thePackagedProgramRunsTheDemo() throws Exception {
    Path home = folder.resolve("my programs");
    PathUtils.copyDirectory(Tools.packagedProgram(), home, COPY_ATTRIBUTES);
    assertThat(home.resolve("schemas/RouteRequest.avsc")).exists();
    assertThat(home.resolve("LICENSE")).exists();
    runDemo(home.resolve("bin/wayfield"));
  }

  /** A clone has only what is committed, so this tests the last commit. */
  @Test
  void aCloneBuildsItselfAndRunsTheDemo() throws Exception {
    Path checkout = Tools.require(".git", "this is not a git checkout").getParent();
    Path clone = folder.resolve("my clone");
    Program.run(Program.command("git", "clone", "--depth=1", checkout.toUri(), clone));
    runDemo(clone.resolve("wayfield"));
    assertThat(Program.run(Program.command("git", "-C", clone, "status", "--porcelain")))
        .as("what the build left that git does not ignore")
        .isEmpty();
  }

  private void runDemo(Path launcher) throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(launcher));
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    try (var demo =
        new Program(
            Program.command(link, "demo", "--agents=100", "--seconds=600")
                .directory(elsewhere.toFile()))) {
      URI viewer = URI.create(demo.awaitOutput("Viewer +(\\S+)\n"));
      assertThat(IOUtils.toString(viewer, UTF_8)).contains("<title>Wayfield");
      demo.awaitOutput("(Closed the aisle .*: [1-9]\\d* of 100 agents)");
      assertThat(demo.terminate()).anyMatch(line -> line.matches(" *next steps +[1-9].*"));
    }
    assertThat(elsewhere).isEmptyDirectory();
  }
}
