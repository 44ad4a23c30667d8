package dev.wayfield;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.TerminalFailureException;

/** Another program, with its output kept. Closing it ends it and all that it started. */
public class Program implements AutoCloseable {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  /** A JVM that lives for seconds gains nothing from its optimising compiler. */
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

  /** Enough for Maven to fetch its plug-ins on a busy machine. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Path out = Files.createTempFile("wayfield-out", ".txt");
  private final Path err = Files.createTempFile("wayfield-err", ".txt");
  private final List<String> command;
  private final Process process;

  public Program(ProcessBuilder builder) throws IOException {
    command = builder.command();
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** It inherits none of Wayfield's variables, which would change what is under test. */
  public static ProcessBuilder command(Object... words) {
    var builder =
        new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toArray(String[]::new));
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("WAYFIELD_"));
    environment.put("JAVA_OPTS", QUICK_JVM);
    environment.merge("MAVEN_OPTS", QUICK_JVM, (given, quick) -> given + " " + quick);
    return builder;
  }

  /** This JVM's {@code java}, with these arguments. */
  public static ProcessBuilder java(Object... arguments) {
    return command(ArrayUtils.addAll(new Object[] {JAVA, QUICK_JVM}, arguments));
  }

  /** A JVM with this one's flags and class path. */
  public static ProcessBuilder fork(Class<?> main, List<String> arguments) {
    List<Object> words = new ArrayList<>(List.of(JAVA));
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    words.addAll(arguments);
    return command(words.toArray());
  }

  /** Runs a command that must succeed, and returns the lines of its stdout. */
  public static List<String> run(ProcessBuilder builder) throws IOException, InterruptedException {
    return run(builder, "");
  }

  public static List<String> run(ProcessBuilder builder, String stdin)
      throws IOException, InterruptedException {
    try (var program = new Program(builder)) {
      try (OutputStream input = program.process.getOutputStream()) {
        input.write(stdin.getBytes(UTF_8));
      }
      return program.finish();
    }
  }

  /** Waits until stdout has the pattern, and returns what its first group took. */
  public String awaitOutput(String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    awaitWhileRunning(() -> pattern.matcher(output()).find());
    return pattern.matcher(output()).results().findFirst().orElseThrow().group(1);
  }

  /** Fails with the program's output if it ends first, or takes too long. */
  public void awaitWhileRunning(Callable<Boolean> condition) throws IOException {
    try {
      await().atMost(PATIENCE).failFast(() -> !process.isAlive()).until(condition);
    } catch (TerminalFailureException | ConditionTimeoutException e) {
      throw new AssertionError("Waited in vain for " + transcript(), e);
    }
  }

  /** Its stdout so far. */
  public String output() throws IOException {
    return Files.readString(out);
  }

  public long pid() {
    return process.pid();
  }

  /** Sends SIGTERM. */
  public void signal() {
    process.destroy();
  }

  /** Sends SIGTERM, which must end it with status 0, and returns the lines of its stdout. */
  public List<String> terminate() throws IOException, InterruptedException {
    signal();
    return finish();
  }

  /** Waits for its end, which must have status 0, and returns the lines of its stdout. */
  public List<String> finish() throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), SECONDS);
    assertThat(ended).as("the end of %s", transcript()).isTrue();
    assertThat(process.exitValue()).as("the exit status of %s", transcript()).isZero();
    return Files.readAllLines(out);
  }

  /** Sends SIGKILL, to all that it started too. */
  public void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private String transcript() throws IOException {
    return String.join("\n", command.toString(), output(), Files.readString(err));
  }

  @Override
  public void close() throws IOException {
    kill();
    Files.delete(out);
    Files.delete(err);
  }
}
