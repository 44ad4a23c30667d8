package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the {@code wayfield} script, with a shell script in place of Maven. */
@Timeout(60)
class LauncherTest {
  private static final String ESCAPE = "\u001b";

  @TempDir Path root;

  @BeforeEach
  void copyLauncher() throws IOException {
    writeScript("wayfield", Files.readString(Path.of("wayfield")));
    writeScript("program", "#!/bin/sh\necho \"ran $1\"\n");
    Files.createFile(root.resolve("pom.xml"));
    for (String folder : new String[] {"schemas", "src/main", "src/dist"}) {
      Files.createDirectories(root.resolve(folder));
    }
  }

  @Test
  void showsEachStepOfTheBuildOnStderrAndBuildsOnlyOnce() throws Exception {
    writeMaven(
        """
        for i in $(seq 30); do echo "[INFO] Downloaded from central: $i.jar"; done
        echo '[INFO] --- maven-compiler-plugin:3.16.0:compile (default-compile) @ wayfield ---'
        # It goes on only once the step is shown, so progress that came at the end would hang.
        until grep -q compiling err; do sleep 0.05; done
        echo '[INFO] --- jar:3.5.1:jar (default-jar) @ wayfield ---'
        mkdir -p target/wayfield/bin && cp program target/wayfield/bin/wayfield
        printf '\\033[0m'
        """);

    assertThat(launch()).isZero();
    assertThat(root.resolve("out")).hasContent("ran route");
    assertThat(Files.readString(root.resolve("err")))
        .containsSubsequence("Building Wayfield", "downloaded 25 files", "compiling", "packaging")
        .doesNotContain(ESCAPE, "[INFO]");

    assertThat(launch()).isZero();
    assertThat(root.resolve("err")).isEmptyFile();
  }

  @Test
  void showsMavensErrorsWhenTheBuildFails() throws Exception {
    writeMaven(
        """
        printf '\\033[0m[INFO] Scanning for projects...\\n'
        echo '[ERROR] Main.java:[3,1] cannot find symbol'
        echo '  symbol: class Missing' >&2
        printf '\\033[0m'
        exit 1
        """);

    assertThat(launch()).isEqualTo(2);
    assertThat(root.resolve("out")).isEmptyFile();
    assertThat(Files.readString(root.resolve("err")))
        .containsSubsequence("cannot find symbol", "class Missing", "the build failed")
        .doesNotContain(ESCAPE, "[INFO]");
    assertThat(root.resolve("target/wayfield.built")).doesNotExist();
  }

  private int launch() throws Exception {
    var launcher =
        new ProcessBuilder(root.resolve("wayfield").toString(), "route")
            .redirectOutput(root.resolve("out").toFile())
            .redirectError(root.resolve("err").toFile());
    launcher.environment().put("PATH", root + File.pathSeparator + System.getenv("PATH"));
    Process process = launcher.start();
    try {
      return process.waitFor();
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private void writeMaven(String body) throws IOException {
    writeScript("mvn", "#!/bin/sh\n" + body);
  }

  private void writeScript(String name, String text) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(root.resolve(name), text), PosixFilePermissions.fromString("rwx------"));
  }
}
