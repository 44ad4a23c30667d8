package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The brokers, the registry and the service's instances. */
final class Servers implements AutoCloseable {
  static final int PARTITIONS = 2;

  /** About four tables for each planner, where the load has dozens of goals. */
  private static final int TABLE_BUDGET_BYTES =
      PARTITIONS * 4 * Integer.BYTES * RoomsMap.SIZE * RoomsMap.SIZE;

  record Instance(ChildProcess child, Path state) {}

  final FaultyRegistry registry;
  final Brokers brokers;
  final Cluster cluster;
  final List<Instance> instances = new ArrayList<>();

  private final Path folder;
  private final Launcher launcher;
  private final Path config;
  private ClusterAdmin admin;

  /** Starts only the registry. {@code settings} are the lines of each instance's Kafka settings. */
  Servers(Path folder, Launcher launcher, int brokerCount, List<String> settings)
      throws IOException {
    this.folder = folder;
    this.launcher = launcher;
    config = Files.write(folder.resolve("kafka.properties"), settings);
    registry = new FaultyRegistry(folder.resolve("schemas.json"));
    brokers = new Brokers(folder, launcher, brokerCount);
    cluster = Cluster.at(brokers.bootstrapServers(), registry.url());
  }

  /** Made on first use, since a client logs warnings until the brokers are up. */
  ClusterAdmin admin() {
    if (admin == null) {
      admin = new ClusterAdmin(cluster);
    }
    return admin;
  }

  void startInstance() throws IOException {
    startInstance(Files.createTempDirectory(folder, "state"));
  }

  void startInstance(Path state) throws IOException {
    instances.add(new Instance(launcher.start("serve", options(state)), state));
  }

  /** Starts an instance of another release, by that release's {@code bin/wayfield}. */
  void startReleasedInstance(Path script) throws IOException {
    Path state = Files.createTempDirectory(folder, "state");
    instances.add(new Instance(launcher.startRelease(script, "serve", options(state)), state));
  }

  private Object[] options(Path state) {
    return new Object[] {
      "--bootstrap-server=" + cluster.bootstrapServers(),
      "--registry=" + registry.url(),
      "--config=" + config,
      "--state-dir=" + state,
      "--partitions=" + PARTITIONS,
      "--http-port=0",
      "--threads=1",
      "--standby-replicas=1",
      // A short journal has frequent checkpoints, from which a recording can start.
      "--journal-hours=1",
      "--table-budget=" + TABLE_BUDGET_BYTES
    };
  }

  boolean brokersAreReady() throws InterruptedException {
    return brokers.running().stream().allMatch(ChildProcess::isReady)
        && admin().allReplicasAreInSync();
  }

  /** Whether the instances are ready, and share all the work among them and no others. */
  boolean instancesShareTheWork() throws InterruptedException {
    return instances.stream().map(Instance::child).allMatch(ChildProcess::isReady)
        && admin().isSharedAmong(instances.size());
  }

  void assertAlive() {
    Stream.concat(brokers.running().stream(), instances.stream().map(Instance::child))
        .forEach(
            child -> assertThat(child.process().isAlive()).as("%s is alive", child.log()).isTrue());
  }

  @Override
  public void close() {
    if (admin != null) {
      admin.close();
    }
    registry.close();
  }
}
