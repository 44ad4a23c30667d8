package dev.wayfield.tools.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.wayfield.client.Cluster;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

/** Apache Kafka and Confluent's registry in Docker. Testcontainers ends them with the JVM. */
final class ContainerCluster {
  private static final String INSIDE_LISTENER = "kafka:19092";
  private static final int REGISTRY_PORT = 8081;

  private ContainerCluster() {}

  static Cluster start() {
    KafkaContainer kafka =
        new KafkaContainer(imageOf("kafka"))
            .withNetwork(Network.SHARED)
            .withListener(INSIDE_LISTENER)
            // As on the embedded broker, which the tests' expectations come from.
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
            .withEnv("KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS", "500");
    kafka.start();
    var registry = new GenericContainer<>(imageOf("registry"));
    registry
        .withNetwork(Network.SHARED)
        .withExposedPorts(REGISTRY_PORT)
        .withEnv("SCHEMA_REGISTRY_HOST_NAME", "registry")
        .withEnv("SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS", INSIDE_LISTENER)
        .withEnv("SCHEMA_REGISTRY_LISTENERS", "http://0.0.0.0:" + REGISTRY_PORT)
        .waitingFor(Wait.forHttp("/subjects").withStartupTimeout(Duration.ofMinutes(3)))
        .start();
    return Cluster.at(
        kafka.getBootstrapServers(),
        "http://" + registry.getHost() + ":" + registry.getMappedPort(REGISTRY_PORT));
  }

  /** The tests use the images that users get. */
  static String imageOf(String service) {
    try {
      JsonNode compose = new YAMLMapper().readTree(new File("docker-compose.yml"));
      return compose.requiredAt("/services/" + service + "/image").asText();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
