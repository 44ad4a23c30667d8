package dev.wayfield.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that the test started, and the signals that it can be sent. */
record ChildProcess(Process process, Path log, String readyText) {
  boolean isReady() {
    try {
      return Files.readString(log, ISO_8859_1).contains(readyText);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** SIGTERM, which must end it with status 0. */
  void terminate() throws InterruptedException {
    // Process.destroy would also close its input, which makes it halt at once.
    process.toHandle().destroy();
    assertThat(process.waitFor(5, MINUTES)).as("%s ends on SIGTERM", log).isTrue();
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
