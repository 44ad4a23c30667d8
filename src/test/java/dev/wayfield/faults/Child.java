package dev.wayfield.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process of the program, and the signals that it can be sent. */
record Child(Process process, Path log) {
  boolean isReady() throws IOException {
    return Files.readString(log, ISO_8859_1).contains("Wayfield is ready");
  }

  /** SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** SIGTERM, which must end it with status 0. */
  void terminate() throws InterruptedException {
    // Process.destroy would also close its input, and so cut the tether.
    process.toHandle().destroy();
    assertThat(process.waitFor(2, MINUTES)).as("%s ends on SIGTERM", log).isTrue();
    assertThat(process.exitValue()).as("the exit status of %s", log).isZero();
  }

  /** SIGSTOP now, and SIGCONT when the result is closed or this JVM dies. */
  AutoCloseable pause() throws IOException {
    String script = "kill -STOP $0 && echo; read line; kill -CONT $0";
    Process shell = new ProcessBuilder("sh", "-c", script, String.valueOf(process.pid())).start();
    assertThat(shell.getInputStream().read()).as("SIGSTOP was sent").isEqualTo('\n');
    return () -> {
      shell.getOutputStream().close();
      shell.waitFor();
    };
  }
}
