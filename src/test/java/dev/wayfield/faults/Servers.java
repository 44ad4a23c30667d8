package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.embedded.DevelopmentRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;

/** A broker and the instances, each a process, and a registry in this JVM. */
final class Servers implements AutoCloseable {
  private static final int PARTITIONS = 2;

  /** About four tables for each planner, where the load has dozens of goals. */
  private static final int TABLE_BUDGET_BYTES =
      PARTITIONS * 4 * Integer.BYTES * Floor.SIZE * Floor.SIZE;

  record Instance(Child child, Path state) {}

  final Cluster cluster;
  final List<Instance> instances = new ArrayList<>();

  private final Path folder;
  private final Launcher launcher;
  private final Path config;
  private final int brokerPort;
  private final int registryPort;
  private DevelopmentRegistry registry;
  private Child broker;
  private Admin admin;

  /** Starts only the registry. */
  Servers(Path folder, Launcher launcher, List<String> settings) throws IOException {
    this.folder = folder;
    this.launcher = launcher;
    config = Files.write(folder.resolve("kafka.properties"), settings);
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      brokerPort = free.getLocalPort();
      registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"));
    }
    registryPort = URI.create(registry.url()).getPort();
    cluster = Cluster.at("127.0.0.1:" + brokerPort, registry.url());
  }

  /** The registry that comes with it goes unused, so that each can fail without the other. */
  Child startBroker() throws IOException {
    broker =
        launcher.start(
            "dev",
            "--no-service",
            "--partitions=" + PARTITIONS,
            "--port=" + brokerPort,
            "--registry-port=0",
            "--journal-hours=1",
            "--data=" + folder.resolve("broker"));
    return broker;
  }

  Child broker() {
    return broker;
  }

  void stopRegistry() {
    registry.close();
  }

  void startRegistry() throws IOException {
    registry = DevelopmentRegistry.start(registryPort, folder.resolve("schemas.json"));
  }

  void startInstance() throws IOException {
    startInstance(Files.createTempDirectory(folder, "state"));
  }

  void startInstance(Path state) throws IOException {
    Child child =
        launcher.start(
            "serve",
            "--bootstrap-server=" + cluster.bootstrapServers(),
            "--registry=" + registry.url(),
            "--config=" + config,
            "--state-dir=" + state,
            "--http-port=0",
            "--threads=1",
            "--standby-replicas=1",
            // A short journal has frequent checkpoints, from which a recording can start.
            "--journal-hours=1",
            "--table-budget=" + TABLE_BUDGET_BYTES);
    instances.add(new Instance(child, state));
  }

  /** Whether the instances are ready, and share all the work among them and no others. */
  boolean shareTheWork() throws IOException, InterruptedException {
    for (Instance instance : instances) {
      if (!instance.child().isReady()) {
        return false;
      }
    }
    if (admin == null) {
      admin = Admin.create(cluster.adminSettings());
    }
    String name = cluster.serviceGroup();
    try {
      ConsumerGroupDescription group =
          admin.describeConsumerGroups(List.of(name)).all().get().get(name);
      return group.groupState() == GroupState.STABLE
          && group.members().size() == instances.size()
          && group.members().stream().noneMatch(m -> m.assignment().topicPartitions().isEmpty());
    } catch (ExecutionException brokerStillLoading) {
      return false;
    }
  }

  void assertAlive() {
    assertThat(broker.process().isAlive()).as("%s is alive", broker.log()).isTrue();
    for (Instance instance : instances) {
      Child child = instance.child();
      assertThat(child.process().isAlive()).as("%s is alive", child.log()).isTrue();
    }
  }

  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
    registry.close();
  }
}
