package dev.wayfield.interop;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs this build's artifact in a Maven repository of its own. Against it, a copy of {@code
 * examples/java} is built, with the Java of the manual added to it.
 */
class ArtifactIT {
  private static final String EMBEDDING =
      """
      import dev.wayfield.client.Cluster;
      import dev.wayfield.streams.ServiceOptions;
      import dev.wayfield.streams.WayfieldService;

      public class Embedding {
        public static void main(String[] args) throws Exception {
          %s
        }
      }
      """;

  @RegisterExtension static final RunningService SERVICE = new RunningService();
  @TempDir private static Path folder;
  private static List<String> printedByExample;
  private static ExampleProject project;

  @BeforeAll
  static void installAndBuild() throws Exception {
    project = new ExampleProject("java", folder);
    project.addClass("Hello", snippet("docs/getting-started.md", "## From Java"));
    project.addClass(
        "Embedding",
        EMBEDDING.formatted(snippet("docs/operations/running.md", "## Inside your program")));
    printedByExample = project.run(words -> Tools.clientOf(SERVICE.cluster(), words));
  }

  @AfterAll
  static void deleteRepository() throws IOException {
    if (project != null) {
      project.close();
    }
  }

  @Test
  void theJavaRobotArrives() {
    assertThat(printedByExample).isEqualTo(ExamplesIT.WALK);
  }

  @Test
  void theFirstProgramPrintsWhatTheManualSays() throws Exception {
    assertThat(Program.run(java("Hello", SERVICE.cluster()))).containsExactly("OK 3.0");
    assertThat(Files.readString(Path.of("docs/getting-started.md"))).contains("prints `OK 3.0`");
  }

  @Test
  void aClientInheritsNeitherTheBrokerNorStreamsNorTheWebServer() {
    assertThat(project.libraries())
        .extracting(library -> new File(library).getName())
        .anyMatch(name -> name.startsWith("kafka-clients-"))
        .noneMatch(name -> name.matches("kafka(?!-clients-).*"))
        .noneMatch(name -> name.matches("(scala|rocksdb|javalin|jetty|kotlin|logback|picocli).*"));
  }

  @Test
  void theServiceRunsInsideAProgramThatAddsOnlyKafkaStreams() throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS.withPartitions(8));
    Path[] streams = {Tools.packagedLibrary("kafka-streams"), Tools.packagedLibrary("rocksdbjni")};
    try (var service = new Program(java("Embedding", cluster, streams));
        var client = WayfieldClient.connect(cluster)) {
      var loaded = client.sendChange(change("'map':'ring'," + RING));
      var route = client.route("r1", "ring", at(0, 0), at(3, 0));
      service.awaitWhileRunning(route::isDone);
      assertThat(route.get().getCost()).isEqualTo(3);
      assertThat(loaded.get(1, MINUTES).getAccepted()).isTrue();
    }
  }

  private static ProcessBuilder java(String mainClass, Cluster cluster, Path... moreLibraries) {
    List<String> jars = new ArrayList<>(project.libraries());
    List.of(moreLibraries).forEach(library -> jars.add(library.toString()));
    return Program.java(
        "-Djava.io.tmpdir=" + folder,
        "-cp",
        project.classPath(jars),
        mainClass,
        cluster.bootstrapServers(),
        Subjects.registryOf(cluster),
        cluster.topics().prefix());
  }

  /** The first Java under a heading, with nothing changed but the cluster's address. */
  private static String snippet(String page, String heading) throws IOException {
    String java = ExampleProject.javaUnder(page, heading);
    String address = "Cluster\\.at\\(\"[^)]*\"\\)";
    assertThat(java).containsPattern(address);
    return java.replaceAll(address, "Cluster.at(args[0], args[1]).withPrefix(args[2])");
  }
}
