package dev.wayfield.tools.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryCalls;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryChecksTest {
  @Test
  void aRegistryWithNoRuleAndAnotherTimeIsWarnedOf() throws Exception {
    // The JDK's HTTP server would put its own date in.
    String body = "{\"compatibilityLevel\":\"NONE\"}";
    String reply =
        "HTTP/1.1 200 OK\r\nDate: Sat, 01 Jan 2000 00:00:00 GMT\r\nConnection: close\r\n\r\n"
            + body;
    List<Finding> findings = new ArrayList<>();
    try (var server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      new Thread(() -> answerAll(server, reply)).start();
      Cluster cluster =
          Cluster.at("unused", "http://127.0.0.1:" + server.getLocalPort())
              .withSettings(Map.of("http.read.timeout.ms", 0, "http.call.timeout.ms", 60_000));
      DeploymentSpec spec = TopicSetup.spec(cluster, ServiceOptions.DEFAULTS);
      var registry = new RegistryClient(cluster.settings());
      new RegistryChecks(registry, spec, Role.CLIENT, new FindingCollector(findings::add)).run();
    }
    assertThat(findings)
        .filteredOn(finding -> finding.result() == Finding.Result.WARN)
        .extracting(Finding::message)
        .satisfiesExactly(
            rule -> assertThat(rule).contains("any schema at all", "wayfield.agent-positions"),
            clock -> assertThat(clock).contains("s ahead of the registry"));
  }

  private static void answerAll(ServerSocket server, String reply) {
    while (!server.isClosed()) {
      try (Socket caller = server.accept()) {
        caller.getOutputStream().write(reply.getBytes(UTF_8));
        caller.shutdownOutput();
        caller.getInputStream().readAllBytes();
      } catch (IOException closed) {
        // The test is over, or this caller has hung up.
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"BACKWARD, false", "BACKWARD_TRANSITIVE, true"})
  void testsTheVersionsThatRegistrationWouldTest(
      String level, boolean refused, @TempDir Path folder) throws Exception {
    try (var server = DevelopmentRegistry.start(0, folder.resolve("schemas.json"))) {
      Cluster cluster = Cluster.at("unused", server.url());
      String topic = cluster.topics().agentPositions();
      // Ours can read the second version, and that can read the first, but ours cannot.
      var first =
          SchemaBuilder.record("AgentPosition")
              .fields()
              .requiredString("agent")
              .requiredString("gone");
      var second = SchemaBuilder.record("AgentPosition").fields().requiredString("agent");
      RegistryCalls.register(cluster, topic, first.endRecord());
      RegistryCalls.register(cluster, topic, second.endRecord());
      RegistryCalls.setCompatibility(cluster, topic, level);

      List<Finding> findings = new ArrayList<>();
      DeploymentSpec spec = TopicSetup.spec(cluster, ServiceOptions.DEFAULTS);
      var registry = new RegistryClient(cluster.settings());
      new RegistryChecks(registry, spec, Role.CLIENT, new FindingCollector(findings::add)).run();

      assertThat(findings.stream().anyMatch(finding -> finding.result() == Finding.Result.FAIL))
          .isEqualTo(refused);
      Throwable registration =
          catchThrowable(() -> new AvroSerde<>(registry, AgentPosition.class).register(topic));
      assertThat(registration != null).isEqualTo(refused);
    }
  }
}
