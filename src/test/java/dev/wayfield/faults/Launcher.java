package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Starts the program in small JVMs, each with a log in the folder, and kills what is left. */
final class Launcher implements AutoCloseable {
  private static final String READY = "Wayfield is ready";

  private final Path folder;
  private final List<ChildProcess> children = new ArrayList<>();
  private final List<String> jvmOptions;
  private String classPath = System.getProperty("java.class.path");

  Launcher(Path folder, int heapMegabytes) {
    this.folder = folder;
    jvmOptions =
        new ArrayList<>(
            List.of(
                "-Xms128m",
                "-Xmx" + heapMegabytes + "m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-Dwayfield.log.libraries=" + System.getProperty("faults.log", "WARN")));
  }

  /** Makes later starts quicker, which pays in a long run. Java archives only classes in jars. */
  void shareClassData() throws Exception {
    List<String> jars = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      jars.add(new File(entry).isDirectory() ? pack(entry, jars.size()) : entry);
    }
    classPath = String.join(File.pathSeparator, jars);

    Path archive = folder.resolve("classes.jsa");
    String dump = "-XX:ArchiveClassesAtExit=" + archive;
    jvmOptions.add(dump);
    ChildProcess sample = start("dev", "--port", 0, "--registry-port", 0, "--http-port", 0);
    await().atMost(Duration.ofMinutes(3)).until(sample::isReady);
    sample.terminate();
    jvmOptions.remove(dump);
    jvmOptions.add("-XX:SharedArchiveFile=" + archive);
  }

  private String pack(String classes, int number) {
    String jar = folder.resolve(number + ".jar").toString();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(tool.run(System.out, System.err, "c0f", jar, "-C", classes, ".")).isZero();
    return jar;
  }

  ChildProcess start(String command, Object... args) throws IOException {
    List<String> words =
        Stream.concat(Stream.of(command), Stream.of(args).map(Object::toString)).toList();
    return start(command, ChildMain.class, words, READY);
  }

  /** Starts another release by its own script. Its process does not end with this one. */
  ChildProcess startRelease(Path script, String command, Object... args) throws IOException {
    var builder = new ProcessBuilder(script.toString(), command);
    Stream.of(args).map(Object::toString).forEach(builder.command()::add);
    builder.environment().put("JAVA_OPTS", String.join(" ", jvmOptions));
    return start("released-" + command, builder, READY);
  }

  ChildProcess startKafka(Path settings) throws IOException {
    return start("kafka", KafkaNode.class, List.of(settings.toString()), KafkaNode.READY);
  }

  private ChildProcess start(String name, Class<?> main, List<String> args, String readyText)
      throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(jvmOptions);
    words.addAll(List.of("-cp", classPath, main.getName()));
    words.addAll(args);
    return start(name, new ProcessBuilder(words), readyText);
  }

  private ChildProcess start(String name, ProcessBuilder builder, String readyText)
      throws IOException {
    Path log = Files.createFile(folder.resolve("%03d-%s.log".formatted(children.size(), name)));
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(key -> key.startsWith("WAYFIELD_"));
    var child = new ChildProcess(builder.start(), log, readyText);
    children.add(child);
    return child;
  }

  @Override
  public void close() {
    children.forEach(ChildProcess::kill);
  }
}
