package dev.wayfield.tools.bench;

import static dev.wayfield.kafka.KafkaFutures.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.streams.MeasuredInstance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * Service instances in this JVM, under a unique prefix. Closing it deletes their topics, subjects
 * and group.
 */
final class TemporaryDeployment implements AutoCloseable {
  /** The settings that would make these instances part of a real deployment. */
  private static final String IDENTITY_SETTINGS =
      "(.*\\.)?(application\\.id|application\\.server|client\\.id|group\\.instance\\.id)";

  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);
  private static final int PAUSE_MS = 100;

  private final Path stateDirectory;
  private final Cluster cluster;
  private final Consumer<String> warn;
  private final List<MeasuredInstance> instances = new ArrayList<>();

  /**
   * Its prefix is the host's, then {@code name} and a dot.
   *
   * @param warn receives a sentence if something cannot be deleted; the test still succeeds
   */
  TemporaryDeployment(Cluster host, String name, Consumer<String> warn) throws IOException {
    this.warn = warn;
    Map<String, Object> settings = new HashMap<>(host.settings());
    settings.keySet().removeIf(setting -> setting.matches(IDENTITY_SETTINGS));
    Cluster apart = Cluster.at("", "").withPrefix(host.topics().prefixed(name + "."));
    stateDirectory = Files.createTempDirectory("wayfield-bench-");
    settings.put("state.dir", stateDirectory.toString());
    cluster = apart.withSettings(settings);
  }

  Cluster cluster() {
    return cluster;
  }

  List<MeasuredInstance> instances() {
    return instances;
  }

  /** Returns once all the instances are running at the same time. */
  void start(int count, Function<Cluster, MeasuredInstance> start, BooleanSupplier stopped) {
    while (instances.size() < count) {
      instances.add(start.apply(cluster));
    }
    long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
    while (!instances.stream().allMatch(MeasuredInstance::isRunning)) {
      if (stopped.getAsBoolean()) {
        throw new CancellationException();
      }
      if (System.nanoTime() - deadline > 0) {
        throw new KafkaException("the instances under test did not start; --verbose shows why");
      }
      Backoff.sleep(PAUSE_MS);
    }
  }

  @Override
  public void close() throws IOException {
    instances.forEach(MeasuredInstance::close);
    PathUtils.deleteDirectory(stateDirectory);
    String prefix = cluster.topics().prefix();
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      List<String> topics =
          await(admin.listTopics().names()).stream()
              .filter(name -> name.startsWith(prefix))
              .toList();
      await(admin.deleteTopics(topics).all());
      var registry = new RegistryClient(cluster.settings());
      topics.forEach(topic -> registry.deleteSubject(AvroSerde.subject(topic)));
      deleteGroup(admin);
    } catch (KafkaException e) {
      warn.accept(
          "Delete what is left of the topics, subjects and group %s* yourself: %s"
              .formatted(prefix, e.getMessage()));
    }
  }

  private void deleteGroup(Admin admin) {
    try {
      await(admin.deleteConsumerGroups(List.of(cluster.serviceGroup())).all());
    } catch (GroupIdNotFoundException neverJoined) {
      // The test ended before an instance had started.
    }
  }
}
