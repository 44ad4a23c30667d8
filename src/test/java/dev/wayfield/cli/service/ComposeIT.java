package dev.wayfield.cli.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.AnswerListener;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.tools.embedded.BareBroker;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code docker-compose.yml} without containers: Kafka with the file's settings, the
 * development registry in the place of Confluent's, and Wayfield's commands as plain processes.
 */
@Timeout(400)
class ComposeIT {
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  @TempDir Path folder;
  private ComposeFile composition;

  @AfterEach
  void stopAll() {
    started.forEach(server -> Utils.closeQuietly(server, "a server"));
  }

  @Test
  void bothInstancesBecomeHealthyAndServeTheSimulator() throws Exception {
    composition = new ComposeFile();
    assertThat(composition.instruction("USER")).matches("[1-9]\\d*");
    assertThat(composition.instances()).hasSize(2);
    startServers();
    assertThat(isHealthy(composition.instances().get(0))).isFalse();

    // Both at once, as Compose does, so that they race to make the topics.
    List<ServerProcess> instances = new ArrayList<>();
    for (String instance : composition.instances()) {
      instances.add(start(instance));
    }
    for (String instance : composition.instances()) {
      await().atMost(Duration.ofMinutes(3)).until(() -> isHealthy(instance));
    }
    Cluster fromTheHost =
        Cluster.at(composition.published("kafka"), "http://" + composition.published("registry"));
    assertTheSimulatorIsGuided(fromTheHost);

    for (String instance : composition.instances()) {
      String token = composition.variables(instance).get("WAYFIELD_HTTP_TOKEN");
      String viewer = "http://" + composition.published(instance) + "/?token=" + token;
      assertThat(succeeds(List.of("curl", "--fail", "--silent", viewer))).isTrue();
    }
    Cli.Result report = Cli.runAt(fromTheHost, "doctor", "--as=client");
    assertThat(report.status()).as(report.out()).isZero();
    for (ServerProcess instance : instances) {
      instance.terminate();
    }
  }

  private void assertTheSimulatorIsGuided(Cluster cluster) throws Exception {
    var guided = new CountDownLatch(1);
    try (var client = WayfieldClient.connect(cluster)) {
      client.addListener(
          new AnswerListener() {
            @Override
            public void onNextStep(NextStep step) {
              if (step.getStatus() == Status.OK) {
                guided.countDown();
              }
            }
          });
      ServerProcess simulator = start("simulator");
      assertThat(guided.await(3, TimeUnit.MINUTES)).as(simulator.output()).isTrue();
      simulator.terminate();
    }
  }

  private void startServers() throws IOException {
    Map<String, String> broker = new HashMap<>();
    composition
        .variables("kafka")
        .forEach(
            (name, value) -> {
              if (name.startsWith("KAFKA_")) {
                String setting = name.substring("KAFKA_".length()).toLowerCase(Locale.ROOT);
                broker.put(setting.replace('_', '.'), value);
              }
            });
    started.push(BareBroker.start(folder.resolve("kafka"), broker));

    Map<String, String> registry = composition.variables("registry");
    assertThat(broker.get("advertised.listeners"))
        .contains(registry.get("SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS"));
    int port = URI.create(registry.get("SCHEMA_REGISTRY_LISTENERS")).getPort();
    started.push(DevelopmentRegistry.start(port, folder.resolve("schemas.json")));
  }

  /** Returns at once. */
  private ServerProcess start(String service) throws IOException {
    String[] arguments = composition.arguments(service, folder).toArray(String[]::new);
    var process = new ServerProcess(folder, composition.variables(service), arguments);
    started.push(process);
    return process;
  }

  private boolean isHealthy(String service) throws Exception {
    return succeeds(composition.healthCheck(service));
  }

  private static boolean succeeds(List<String> command) throws Exception {
    var builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("no_proxy", "127.0.0.1");
    return builder.start().waitFor() == 0;
  }
}
