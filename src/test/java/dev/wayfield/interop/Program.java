package dev.wayfield.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.TerminalFailureException;

/** Another program, with its output kept. Closing it ends it and all that it started. */
final class Program implements AutoCloseable {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  /** A JVM that lives for seconds gains nothing from its optimising compiler. */
  static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

  /** Enough for Maven to fetch its plug-ins on a busy machine. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Path out = Files.createTempFile("wayfield-out", ".txt");
  private final Path err = Files.createTempFile("wayfield-err", ".txt");
  private final List<String> command;
  private final Process process;

  Program(ProcessBuilder builder) throws IOException {
    command = builder.command();
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  static ProcessBuilder command(Object... words) {
    var builder = new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("WAYFIELD_"));
    environment.put("JAVA_OPTS", QUICK_JVM);
    environment.merge("MAVEN_OPTS", QUICK_JVM, (given, quick) -> given + " " + quick);
    return builder;
  }

  /** A command that finds the cluster in the variables that the examples read. */
  static ProcessBuilder clientOf(Cluster cluster, Object... words) {
    Tools.requireUnsecured(cluster);
    ProcessBuilder builder = command(words);
    Map<String, String> environment = builder.environment();
    environment.put("WAYFIELD_BOOTSTRAP_SERVER", cluster.bootstrapServers());
    environment.put("WAYFIELD_REGISTRY", Subjects.registryOf(cluster));
    environment.put("WAYFIELD_PREFIX", cluster.topics().prefix());
    return builder;
  }

  /** Runs a command that must succeed, and returns the lines of its stdout. */
  static List<String> run(ProcessBuilder builder) throws IOException, InterruptedException {
    return run(builder, "");
  }

  static List<String> run(ProcessBuilder builder, String stdin)
      throws IOException, InterruptedException {
    try (var program = new Program(builder)) {
      try (OutputStream input = program.process.getOutputStream()) {
        input.write(stdin.getBytes(UTF_8));
      }
      return program.finish();
    }
  }

  /** Waits until stdout has the pattern, and returns what its first group took. */
  String awaitOutput(String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    awaitWhileRunning(() -> pattern.matcher(Files.readString(out)).find());
    return pattern.matcher(Files.readString(out)).results().findFirst().orElseThrow().group(1);
  }

  /** Fails with the program's output if it ends first, or takes too long. */
  void awaitWhileRunning(Callable<Boolean> condition) throws IOException {
    try {
      await().atMost(PATIENCE).failFast(() -> !process.isAlive()).until(condition);
    } catch (TerminalFailureException | ConditionTimeoutException e) {
      throw new AssertionError("Waited in vain for " + transcript(), e);
    }
  }

  /** Sends SIGTERM, which must end it with status 0, and returns the lines of its stdout. */
  List<String> terminate() throws IOException, InterruptedException {
    process.destroy();
    return finish();
  }

  private List<String> finish() throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), SECONDS);
    assertThat(ended).as("the end of %s", transcript()).isTrue();
    assertThat(process.exitValue()).as("the exit status of %s", transcript()).isZero();
    return Files.readAllLines(out);
  }

  private String transcript() throws IOException {
    return String.join("\n", command.toString(), Files.readString(out), Files.readString(err));
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    Files.delete(out);
    Files.delete(err);
  }
}
