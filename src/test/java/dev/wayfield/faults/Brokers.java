package dev.wayfield.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The brokers, each a process. A single one is that of {@code wayfield dev}. Several form one KRaft
 * cluster that keeps a replica of every partition on each.
 */
final class Brokers {
  private static final String HOST = "127.0.0.1";

  private final Path folder;
  private final Launcher launcher;
  private final int count;
  private final List<Integer> clientPorts;
  private final List<Integer> controllerPorts;
  private final Map<Integer, ChildProcess> runningById = new TreeMap<>();

  Brokers(Path folder, Launcher launcher, int count) throws IOException {
    this.folder = folder;
    this.launcher = launcher;
    this.count = count;
    List<Integer> ports = freePorts(2 * count);
    clientPorts = ports.subList(0, count);
    controllerPorts = ports.subList(count, 2 * count);
  }

  int count() {
    return count;
  }

  String bootstrapServers() {
    return clientPorts.stream().map(port -> HOST + ":" + port).collect(joining(","));
  }

  Collection<ChildProcess> running() {
    return runningById.values();
  }

  /** Starts each broker that is not running. */
  void startAll() throws IOException {
    for (int id = 1; id <= count; id++) {
      if (!runningById.containsKey(id)) {
        runningById.put(id, count == 1 ? startDev() : startNode(id));
      }
    }
  }

  /** Starts the only broker with none of today's topics, which {@code wayfield dev} would make. */
  void startEmpty() throws IOException {
    runningById.put(1, startNode(1));
  }

  /** Hands over a broker that the caller is about to end. Ids count from 1. */
  ChildProcess remove(int id) {
    return runningById.remove(id);
  }

  /** The registry that comes with it goes unused, so that each can fail without the other. */
  private ChildProcess startDev() throws IOException {
    return launcher.start(
        "dev",
        "--no-service",
        "--partitions=" + Servers.PARTITIONS,
        "--port=" + clientPorts.get(0),
        "--registry-port=0",
        "--journal-hours=1",
        "--data=" + folder.resolve("broker"));
  }

  private ChildProcess startNode(int id) throws IOException {
    String voters =
        IntStream.range(0, count)
            .mapToObj(i -> "%d@%s:%d".formatted(i + 1, HOST, controllerPorts.get(i)))
            .collect(joining(","));
    int inSync = Math.max(1, count - 1);
    List<String> settings =
        List.of(
            "node.id=" + id,
            "process.roles=broker,controller",
            "listeners=PLAINTEXT://%s:%d,CONTROLLER://%s:%d"
                .formatted(HOST, clientPorts.get(id - 1), HOST, controllerPorts.get(id - 1)),
            "controller.listener.names=CONTROLLER",
            "controller.quorum.voters=" + voters,
            "log.dirs=" + folder.resolve("broker-" + id),
            "auto.create.topics.enable=false",
            "default.replication.factor=" + count,
            "offsets.topic.replication.factor=" + count,
            "transaction.state.log.replication.factor=" + count,
            "min.insync.replicas=" + inSync,
            "transaction.state.log.min.isr=" + inSync,
            // The rest only makes the brokers small enough to share one machine.
            "offsets.topic.num.partitions=" + count,
            "transaction.state.log.num.partitions=" + count,
            "log.cleaner.dedupe.buffer.size=" + (8 << 20),
            "log.index.size.max.bytes=" + (1 << 20));
    return launcher.startKafka(
        Files.write(folder.resolve("broker-" + id + ".properties"), settings));
  }

  /** Holds each port until all are chosen, so that they differ. */
  private static List<Integer> freePorts(int count) throws IOException {
    if (count == 0) {
      return new ArrayList<>();
    }
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      List<Integer> ports = freePorts(count - 1);
      ports.add(socket.getLocalPort());
      return ports;
    }
  }
}
