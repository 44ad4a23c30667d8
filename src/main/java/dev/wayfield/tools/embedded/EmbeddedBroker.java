package dev.wayfield.tools.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** One KRaft node that is both broker and controller. */
final class EmbeddedBroker implements AutoCloseable {
  private static final int NODE_ID = 1;
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final int port;

  /** Returns once the broker serves clients. Port 0 takes a free one. */
  EmbeddedBroker(int wantedPort, Path directory) throws IOException {
    this(wantedPort, directory, settings -> {});
  }

  /** {@code adjust} may change the broker's settings before it starts. */
  EmbeddedBroker(int wantedPort, Path directory, Consumer<Map<String, Object>> adjust)
      throws IOException {
    if (directory.toString().contains(",")) {
      throw new StartException(
          "Kafka cannot use a folder with a comma in its path: " + directory, null);
    }
    int controllerPort;
    // Kafka must know its ports before it binds them, and reports a taken port only late, in a long
    // trace.
    try (ServerSocket clients = Loopback.reserve(wantedPort, "Kafka broker");
        ServerSocket controller = Loopback.reserve(0, "Kafka controller")) {
      port = clients.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    try {
      if (!Files.exists(directory.resolve("meta.properties"))) {
        format(directory);
      }
      Map<String, Object> settings = settings(port, controllerPort, directory);
      adjust.accept(settings);
      var config = new KafkaConfig(settings, false);
      server = new KafkaRaftServer(config, Time.SYSTEM);
    } catch (Exception e) {
      throw failed(e);
    }
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw failed(e);
    }
  }

  private static StartException failed(Exception cause) {
    return new StartException("The Kafka broker did not start: " + cause.getMessage(), cause);
  }

  private static void format(Path directory) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(NODE_ID)
        .setClusterId(Uuid.randomUuid().toString())
        .setControllerListenerName(CONTROLLER)
        .addDirectory(directory.toString())
        .setMetadataLogDirectory(directory.toString())
        .run();
  }

  private static Map<String, Object> settings(int port, int controllerPort, Path directory) {
    String clients = "PLAINTEXT://" + Loopback.HOST + ":" + port;
    String controller = Loopback.HOST + ":" + controllerPort;
    Map<String, Object> settings = new HashMap<>();
    settings.put("node.id", NODE_ID);
    settings.put("process.roles", "broker,controller");
    settings.put("listeners", clients + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", clients);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.put("log.dirs", directory.toString());
    // A mistyped prefix should be an error, as on a production cluster.
    settings.put("auto.create.topics.enable", false);

    // There is one node to hold copies.
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", 1);

    // A quick start and a small footprint.
    settings.put("offsets.topic.num.partitions", 1);
    settings.put("transaction.state.log.num.partitions", 1);
    settings.put("group.initial.rebalance.delay.ms", 0);
    settings.put("log.cleaner.dedupe.buffer.size", 8L << 20);
    settings.put("log.index.size.max.bytes", 1 << 20);
    settings.put("num.network.threads", 2);
    settings.put("num.io.threads", 4);
    settings.put("background.threads", 2);
    settings.put("controller.quorum.election.timeout.ms", 100);
    settings.put("broker.heartbeat.interval.ms", 250);

    // A transaction that has timed out holds back readers until the broker looks, by default 10 s.
    settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", 500);
    return settings;
  }

  String address() {
    return Loopback.HOST + ":" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
