package dev.wayfield.cli;

import dev.wayfield.Program;
import dev.wayfield.cli.service.ServiceRunner;
import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One of Wayfield's commands as a process of its own. Its output has the logs too. */
public final class ServerProcess extends Program {
  /** Returns at once. */
  public ServerProcess(Path folder, Map<String, String> variables, String... args)
      throws IOException {
    super(wayfield(folder, variables, args));
  }

  /** Returns once it has printed {@code awaited}. */
  public static ServerProcess start(String awaited, Path folder, String... args)
      throws IOException {
    var server = new ServerProcess(folder, Map.of(), args);
    try {
      server.awaitWhileRunning(() -> server.output().contains(awaited));
      return server;
    } catch (RuntimeException | AssertionError e) {
      server.close();
      throw e;
    }
  }

  /** Returns once it is ready. */
  public static ServerProcess start(Path folder, String... args) throws IOException {
    return start(ServiceRunner.READY, folder, args);
  }

  /** The cluster whose addresses {@code dev} printed. */
  public Cluster cluster() throws IOException {
    return Cluster.at(printed("Kafka"), printed("Registry"));
  }

  public String printed(String label) throws IOException {
    String line = output().lines().filter(each -> each.startsWith(label)).findFirst().orElseThrow();
    return line.substring(label.length()).strip();
  }

  private static ProcessBuilder wayfield(
      Path folder, Map<String, String> variables, String... args) {
    String classPath = System.getProperty("java.class.path");
    ProcessBuilder builder =
        java("-Xmx1g", "-Djava.io.tmpdir=" + folder, "-cp", classPath, Main.class.getName());
    builder.command().addAll(List.of(args));
    builder.environment().putAll(variables);
    return builder.redirectErrorStream(true);
  }
}
