package dev.wayfield.tools.embedded;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryClient;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;

/**
 * One cluster for all the tests of a JVM, started on first use. {@code -Dwayfield.cluster} chooses
 * it: {@code embedded} (the default), {@code containers}, or the properties file of an outside one.
 */
public final class SharedCluster {
  static final String CHOICE = System.getProperty("wayfield.cluster", "embedded");

  private static final Set<String> PREFIXES = ConcurrentHashMap.newKeySet();

  private static Cluster started;

  private SharedCluster() {}

  /** A deployment that no other test sees. Its topics do not exist yet. */
  public static Cluster withFreshPrefix() {
    String prefix = "t" + UUID.randomUUID().toString().substring(0, 8) + ".";
    PREFIXES.add(prefix);
    return cluster().withPrefix(prefix);
  }

  /** The flags that take a command to a deployment, with all of its settings. */
  public static List<String> flags(Cluster cluster) {
    var settings = new Properties();
    cluster.settings().forEach((name, value) -> settings.setProperty(name, value.toString()));
    try {
      Path file = Files.createTempFile("wayfield-", ".properties");
      file.toFile().deleteOnExit();
      try (Writer out = Files.newBufferedWriter(file)) {
        settings.store(out, null);
      }
      return List.of("--config=" + file, "--prefix=" + cluster.topics().prefix());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static synchronized Cluster cluster() {
    if (started == null) {
      started =
          switch (CHOICE) {
            case "embedded" -> embedded();
            case "containers" -> ContainerCluster.start();
            default -> outside(Path.of(CHOICE));
          };
    }
    return started;
  }

  private static Cluster embedded() {
    EmbeddedCluster embedded = EmbeddedCluster.start();
    Runtime.getRuntime().addShutdownHook(new Thread(embedded::close));
    return embedded.cluster();
  }

  private static Cluster outside(Path file) {
    var settings = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      settings.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException("wayfield.cluster names no properties file", e);
    }
    assertThat(settings.stringPropertyNames())
        .as("the settings in %s", file)
        .contains("bootstrap.servers", "schema.registry.url");
    Cluster cluster =
        Cluster.at("", "")
            .withSettings(
                settings.stringPropertyNames().stream()
                    .collect(toMap(name -> name, settings::getProperty)));
    cluster.checkReachable();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(cluster)));
    return cluster;
  }

  /** Deletes the topics and subjects of this run, since the cluster outlives it. */
  private static void cleanUp(Cluster cluster) {
    var registry = new RegistryClient(cluster.settings());
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      List<String> ours =
          KafkaFutures.await(admin.listTopics().names()).stream()
              .filter(topic -> PREFIXES.stream().anyMatch(topic::startsWith))
              .toList();
      KafkaFutures.await(admin.deleteTopics(ours).all());
      ours.forEach(topic -> registry.deleteSubject(AvroSerde.subject(topic)));
    }
  }
}
