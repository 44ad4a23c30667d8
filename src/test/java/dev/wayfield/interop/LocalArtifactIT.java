package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.Program;
import dev.wayfield.cli.Cli;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.MapSamples;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds a copy of {@code examples/game} against the installed artifact, and runs programs on the
 * class path that Maven gives that project.
 */
class LocalArtifactIT {
  private static final String PAGE = "docs/reference/local.md";

  private static final String READ_MAPS =
      """
      import dev.wayfield.local.LocalPlanner;
      import java.nio.file.Path;

      public class ReadMaps {
        public static void main(String[] files) throws Exception {
          for (String file : files) {
            System.out.println(LocalPlanner.create().loadMap("m", Path.of(file)).definition());
          }
        }
      }
      """;

  @TempDir private static Path folder;
  private static ExampleProject project;
  private static List<String> printedByGame;
  private static List<Path> maps;

  @BeforeAll
  static void installAndPlay() throws Exception {
    project = new ExampleProject("game", folder);
    project.addClass("ReadMaps", READ_MAPS);
    project.addClass("Walk", ExampleProject.javaUnder(PAGE, "## A first program"));
    printedByGame = project.run(Program::command);
    maps = MapSamples.writeTo(folder.resolve("maps"));
  }

  @AfterAll
  static void deleteRepository() throws IOException {
    if (project != null) {
      project.close();
    }
  }

  @Test
  void theGameIsPlayedWithNoFoul() {
    printedByGame.forEach(System.out::println);
    assertThat(printedByGame)
        .startsWith("500 characters and a player, 600 ticks")
        .anyMatch(
            line -> line.matches("doors moved [1-9]\\d+ times, which pushed [1-9]\\d+ answers"))
        .anyMatch(line -> line.startsWith("time per tick: "))
        .endsWith("no fouls");
  }

  @Test
  void theRefereeCatchesAGameThatHidesItsDoorsFromThePlanner() throws Exception {
    assertThatThrownBy(
            () ->
                Program.run(
                    java(project.libraries(), "game.Main", List.of("--hide-doors", "--record"))))
        .hasMessageContaining("the exit status")
        .hasMessageMatching(
            "(?s).*foul at tick \\d+: \\S+ (walks into a wall or a shut door|cuts a corner).*");

    Cli.Result verified = Cli.run("replay", project.folder().resolve("game.avro"), "--verify");
    assertThat(verified.out()).as(verified.err()).startsWith("No difference");
  }

  @Test
  void theClassPathHasNothingOfKafkaAndNoWebServer() {
    assertThat(project.libraries())
        .extracting(library -> new File(library).getName())
        .anyMatch(name -> name.startsWith("wayfield-"))
        .noneMatch(
            name -> name.matches("(kafka|scala|rocksdb|javalin|jetty|kotlin|logback|picocli).*"));
  }

  @Test
  void everyMapFormatIsReadWithNothingAdded() throws Exception {
    assertReads(project.libraries(), maps);
  }

  @Test
  void onlyPbfFilesNeedProtobuf() throws Exception {
    List<String> fewer =
        project.libraries().stream()
            .filter(jar -> !new File(jar).getName().matches("(protobuf|osmpbf).*"))
            .toList();
    assertThat(fewer).hasSize(project.libraries().size() - 2);
    assertReads(fewer, maps.stream().filter(map -> !map.toString().endsWith(".pbf")).toList());
  }

  @Test
  void theFirstProgramPrintsWhatTheManualSays() throws Exception {
    List<String> printed = Program.run(java(project.libraries(), "Walk", List.of()));
    assertThat(Files.readString(Path.of(PAGE)))
        .contains("```console\n" + String.join("\n", printed) + "\n```");
  }

  private static void assertReads(List<String> jars, List<Path> files) throws Exception {
    assertThat(Program.run(java(jars, "ReadMaps", files)))
        .isEqualTo(
            files.stream().map(file -> MapFiles.read(file).definition().toString()).toList());
  }

  private static ProcessBuilder java(List<String> jars, String mainClass, List<?> arguments) {
    ProcessBuilder java =
        Program.java("-Dfile.encoding=UTF-8", "-cp", project.classPath(jars), mainClass);
    arguments.forEach(argument -> java.command().add(argument.toString()));
    return java.directory(project.folder().toFile());
  }
}
