package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A copy of a Maven project of {@code examples}, with this build's artifact installed in a
 * repository of its own.
 */
final class ExampleProject implements Closeable {
  private final Path repository;
  private final Path folder;
  private List<String> libraries = List.of();

  ExampleProject(String name, Path scratch) throws IOException, InterruptedException {
    Path jar = Tools.packagedLibrary("wayfield");
    repository = ScratchRepository.create(scratch.resolve("maven"));
    Program.run(
        Program.command(
                maven(
                    "org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file",
                    "-Dfile=" + jar,
                    "-DpomFile=" + Path.of("pom.xml").toAbsolutePath()))
            .directory(scratch.toFile()));

    folder = scratch.resolve("project");
    PathUtils.copyDirectory(Path.of("examples", name), folder);
    // Whoever has run the example has left its classes there.
    FileUtils.deleteDirectory(folder.resolve("target").toFile());
  }

  /** The first block of Java under a heading of the manual. */
  static String javaUnder(String page, String heading) throws IOException {
    Matcher block =
        Pattern.compile("(?s)" + heading + "\n.*?```java\n(.*?)```")
            .matcher(Files.readString(Path.of(page)));
    assertThat(block.find()).as("%s has Java under '%s'", page, heading).isTrue();
    return block.group(1);
  }

  Path folder() {
    return folder;
  }

  void addClass(String name, String source) throws IOException {
    Files.writeString(folder.resolve("src/main/java/" + name + ".java"), source);
  }

  /**
   * Builds and runs it as its README says, and returns what it printed.
   *
   * @param command makes a process of a command's words
   */
  List<String> run(Function<Object[], ProcessBuilder> command)
      throws IOException, InterruptedException {
    Path printed = folder.resolve("printed.txt");
    Path classPath = folder.resolve("class-path.txt");
    Object[] words =
        maven(
            "compile",
            "exec:exec",
            "-Dexec.outputFile=" + printed,
            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
            "-Dmdep.outputFile=" + classPath);
    Program.run(command.apply(words).directory(folder.toFile()));
    libraries = List.of(Files.readString(classPath).split(File.pathSeparator, -1));
    return Files.readAllLines(printed);
  }

  /** The jars that Maven gave it, once it has run. */
  List<String> libraries() {
    return libraries;
  }

  /** Its own classes, and these jars. */
  String classPath(List<String> jars) {
    return folder.resolve("target/classes")
        + File.pathSeparator
        + String.join(File.pathSeparator, jars);
  }

  @Override
  public void close() throws IOException {
    ScratchRepository.delete(repository);
  }

  private Object[] maven(Object... arguments) {
    return ArrayUtils.addAll(
        new Object[] {"mvn", "--batch-mode", "-Dmaven.repo.local=" + repository}, arguments);
  }
}
