package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code dev} or {@code serve} as a process of its own, so that it can be signalled. */
final class ServerProcess implements AutoCloseable {
  private final Process process;
  private final Path output;

  /** Returns once it is ready. */
  ServerProcess(Path folder, String... args) throws IOException {
    this(Serving.READY, folder, args);
  }

  /** Returns once it has printed {@code awaited}. */
  ServerProcess(String awaited, Path folder, String... args) throws IOException {
    this(awaited, folder, Map.of(), args);
  }

  ServerProcess(String awaited, Path folder, Map<String, String> variables, String... args)
      throws IOException {
    output = Files.createTempFile(folder, "output", ".txt");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(args));
    var builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> output().contains(awaited) || !process.isAlive());
      assertThat(output()).contains(awaited);
    } catch (RuntimeException | AssertionError e) {
      close();
      throw e;
    }
  }

  String output() throws IOException {
    return Files.readString(output);
  }

  /** The cluster whose addresses {@code dev} printed. */
  Cluster cluster() throws IOException {
    return Cluster.at(printed("Kafka"), printed("Registry"));
  }

  String printed(String label) throws IOException {
    String line = output().lines().filter(each -> each.startsWith(label)).findFirst().orElseThrow();
    return line.substring(label.length()).strip();
  }

  /** Sends SIGTERM. */
  void signal() {
    process.destroy();
  }

  /** Sends SIGTERM, and returns the exit status. */
  int terminate() throws InterruptedException {
    signal();
    return awaitExit();
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ended").isTrue();
    return process.exitValue();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
