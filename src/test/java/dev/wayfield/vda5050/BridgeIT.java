package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import dev.wayfield.Program;
import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.kafka.registry.TestCertificate;
import dev.wayfield.streams.Scrape;
import dev.wayfield.vda5050.vehicle.BridgeOutbox;
import dev.wayfield.vda5050.vehicle.SiteMap;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * The bridge on a real broker: TLS and logins, the command, and a bridge that has been replaced.
 */
class BridgeIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String PASSWORD = "mq7t-s3cret";

  @RegisterExtension static final RunningService SERVICE = new RunningService();
  @TempDir static Path folder;

  private static Mosquitto broker;
  private static TestCertificate server;
  private static TestCertificate caller;
  private static int loginPort;
  private static int certificatePort;
  private static Path vehicles;

  @BeforeAll
  static void start() throws Exception {
    Mosquitto.assumeInstalled();
    server = TestCertificate.make(folder, "broker", "ip:127.0.0.1");
    caller = TestCertificate.make(folder, "bridge", "dns:bridge");
    Path passwords = Files.writeString(folder.resolve("passwords"), "bridge:" + PASSWORD + "\n");
    Program.run(Program.command("mosquitto_passwd", "-U", passwords));
    loginPort = Mosquitto.freePort();
    certificatePort = Mosquitto.freePort();
    String tls = "certfile %s\nkeyfile %s".formatted(server.pem(), keyOf(server));
    broker =
        new Mosquitto(
            folder,
            """
            listener %d 127.0.0.1
            %s
            password_file %s
            listener %d 127.0.0.1
            %2$s
            cafile %s
            require_certificate true
            use_identity_as_username true
            """
                .formatted(loginPort, tls, passwords, certificatePort, caller.pem()));
    vehicles =
        Files.writeString(
            folder.resolve("vehicles.yaml"),
            "vehicles: [{map: hall, profile: agv, agent: '{serial}'}]");
    try (var client = WayfieldClient.connect(SERVICE.cluster())) {
      client.sendChange(ExampleHall.withRadius(0.5)).join();
    }
  }

  @AfterAll
  static void stop() throws IOException {
    if (broker != null) {
      broker.close();
    }
  }

  @Test
  void overTlsWithALoginItDrivesOneVehicleWhileAnotherSendsRubbish() throws Exception {
    String[] command =
        Cli.on(
            SERVICE.cluster(),
            "vda5050",
            "-v",
            "--mqtt=mqtts://127.0.0.1:" + loginPort,
            "--mqtt-user=bridge",
            "--mqtt-ca=" + server.pem(),
            "--vehicles=" + vehicles,
            "--monitor-port=0",
            "--monitor-host=127.0.0.1");
    try (var bridge =
            new ServerProcess(folder, Map.of("WAYFIELD_MQTT_PASSWORD", PASSWORD), command);
        var vehicle = new OnlineVehicle("good", "3.0.0", "A1")) {
      bridge.awaitOutput("(Connected to mqtts)");
      URI monitor = URI.create(bridge.printed("Monitor"));
      Mosquitto.publish(
          vehicle.client, "uagv/v2/Odd/<b>\"{}%n/state", "{\"version\":\"9\\nFORGED\"}");
      Mosquitto.publish(vehicle.client, "uagv/v2/Odd/big/state", "x".repeat(3_000_000));
      bridge.awaitOutput("(\"good\" is ready)");
      String events =
          """
          {"type":"vehicle-actions","agent":"good","request":"t","actions":[{"name":"pick"}]}
          {"type":"request","agent":"good","map":"hall","id":"t","goal":"shelf-1","follow":true}
          """;
      assertThat(
              Cli.runWithInput(events, (Object[]) Cli.on(SERVICE.cluster(), "send", "-")).status())
          .isZero();
      await()
          .atMost(PATIENCE)
          .until(
              () ->
                  metrics(monitor).get("wayfield_vda5050_actions_total{outcome='finished'}") == 1);

      assertThat(
              Cli.runAt(
                      SERVICE.cluster(), "tail", "--from-beginning", "--action-results", "--idle=0")
                  .out())
          .contains(
              "{\"type\":\"action-result\",\"agent\":\"good\",\"request\":\"t\",\"index\":0,\"name\":\"pick\",\"outcome\":\"FINISHED\"");
      assertThat(get(monitor, "/health/ready")).isEqualTo("ready\n");
      assertThat(metrics(monitor))
          .containsEntry("wayfield_vda5050_active", 1.0)
          .containsEntry("wayfield_vda5050_bad_messages_total{reason='version'}", 1.0)
          .containsEntry("wayfield_vda5050_bad_messages_total{reason='oversized'}", 1.0);
      assertThat(get(monitor, "/metrics")).doesNotContain("good", "Odd");
      assertThat(String.join("\n", bridge.terminate()))
          .contains(
              "Ignored a message on \"uagv/v2/Odd/<b>\\\"{}%n/state\": version 9\\nFORGED",
              "it has 3000000 bytes")
          .doesNotContain(PASSWORD);
    }
  }

  @Test
  void aBrokerThatCannotBeTrustedOrRefusesTheLoginEndsTheCommand() throws IOException {
    String url = "--mqtt=mqtts://127.0.0.1:" + loginPort;
    String wrong =
        "--mqtt-password-file=" + Files.writeString(folder.resolve("wrong"), "wr0ng-s3cret\n");
    assertRefused(
        "refuses the connection as NOT_AUTHORIZED",
        url,
        "--mqtt-ca=" + server.pem(),
        "--mqtt-user=bridge",
        wrong);
    assertRefused("fails the TLS handshake", url, "--mqtt-ca=" + caller.pem());
    assertRefused(
        "fails the TLS handshake",
        url.replace("127.0.0.1", "localhost"),
        "--mqtt-ca=" + server.pem());
  }

  private static void assertRefused(String fault, String... flags) {
    Cli.Result result =
        Cli.runAt(
            SERVICE.cluster(),
            Stream.concat(Stream.of("vda5050", "-v", "--vehicles=" + vehicles), Stream.of(flags))
                .toArray());
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).contains(fault).doesNotContain("s3cret");
  }

  @Test
  void aClientCertificateIsShown() throws Exception {
    var mqtt = new MqttBroker("mqtts://127.0.0.1:" + certificatePort);
    mqtt.trust(server.pem());
    assertThatThrownBy(() -> new MqttConnection(mqtt, "without", List.of(), null))
        .isInstanceOf(MqttUnavailableException.class);
    mqtt.identifyBy(caller.pem(), keyOf(caller));
    try (var connection = new MqttConnection(mqtt, "with", List.of(), null)) {
      assertThat(connection.isOpen()).isTrue();
    }
  }

  /** No election stands between these two, as none would stop a bridge that wakes in mid-turn. */
  @Test
  void aSessionThatWakesAfterItsSuccessorHasStartedSendsNothing() throws Exception {
    var site = new SiteMap(ExampleHall.withRadius(0.5));
    var file = new VehiclesFile(List.of("uagv/v2"), VehiclesFile.read(vehicles).rules());
    var setup = new BridgeSetup(SERVICE.cluster(), new MqttBroker(broker.url), file, name -> site);
    String identity = BridgeTopics.prepare(SERVICE.cluster());
    var metrics = new BridgeMetrics(new SimpleMeterRegistry());
    try (var frozen = new BridgeSession(setup, identity, metrics, new BadMessageLog(metrics))) {
      await().atMost(PATIENCE).pollInSameThread().until(() -> turn(frozen) && metrics.connected);
      try (var vehicle = new OnlineVehicle("late", "2.1.0", "D7");
          var successor = new BridgeSession(setup, identity, metrics, new BadMessageLog(metrics))) {
        // The frozen one still has its connection, and has heard a vehicle that it wants to ask.
        await().atMost(PATIENCE).until(() -> metrics.received.count() > 0);
        assertThatThrownBy(
                () -> await().atMost(PATIENCE).pollInSameThread().until(() -> !turn(frozen)))
            .isInstanceOf(KafkaException.class);
        assertThat(vehicle.received).isEmpty();
        await()
            .atMost(PATIENCE)
            .pollInSameThread()
            .until(() -> turn(successor) && vehicle.received.size() >= 2);
        assertThat(List.copyOf(vehicle.received).get(1)).contains("\"headerId\":1,");
      }
    }
  }

  /** What a frozen bridge was about to publish goes nowhere. */
  @Test
  void theBrokerClosesTheEarlierConnectionOfAClientId() throws Exception {
    var mqtt = new MqttBroker(broker.url);
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    broker.client((topic, payload) -> heard.add(topic), "test/+");
    try (var frozen = new MqttConnection(mqtt, "same", List.of(), null);
        var successor = new MqttConnection(mqtt, "same", List.of(), null)) {
      frozen.publish(new BridgeOutbox.Publication("test/frozen", new byte[1]));
      await().atMost(PATIENCE).until(() -> !frozen.isOpen());
      successor.publish(new BridgeOutbox.Publication("test/successor", new byte[1]));
      await().atMost(PATIENCE).until(() -> !heard.isEmpty());
      assertThat(heard).containsExactly("test/successor");
    }
  }

  private static boolean turn(BridgeSession session) throws InterruptedException {
    session.turn();
    return true;
  }

  private static Map<String, Double> metrics(URI monitor) throws IOException {
    return Scrape.parse(get(monitor, "/metrics"));
  }

  private static String get(URI monitor, String path) throws IOException {
    try (InputStream body = monitor.resolve(path).toURL().openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static Path keyOf(TestCertificate certificate) throws Exception {
    char[] password = TestCertificate.PASSWORD.toCharArray();
    byte[] key =
        KeyStore.getInstance(certificate.keyStore().toFile(), password)
            .getKey("key", password)
            .getEncoded();
    return Files.writeString(
        Path.of(certificate.pem() + ".key"),
        "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
            .formatted(Base64.getMimeEncoder().encodeToString(key)));
  }

  /**
   * A model vehicle on the broker, five times as fast as the clock. Closing it throws what it found
   * wrong.
   */
  private static final class OnlineVehicle implements AutoCloseable {
    final Queue<String> received = new ConcurrentLinkedQueue<>();
    final Mqtt3AsyncClient client;
    private final ModelVehicle model;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Queue<ModelSite.Message> inbox = new ConcurrentLinkedQueue<>();
    private final Future<?> ticks;
    private long now = System.currentTimeMillis();

    OnlineVehicle(String serial, String version, String node) {
      model = new ModelVehicle(serial, version, node, ExampleHall.at(node), now, this::publish);
      client =
          broker.client(
              (topic, payload) -> inbox.add(new ModelSite.Message(topic, payload)),
              model.topic("order"),
              model.topic("instantActions"));
      publish(model.topic("connection"), model.connection(true));
      ticks = thread.scheduleWithFixedDelay(this::tick, 0, 20, TimeUnit.MILLISECONDS);
    }

    private void publish(String topic, String payload) {
      Mosquitto.publish(client, topic, payload);
    }

    private void tick() {
      for (ModelSite.Message message = inbox.poll(); message != null; message = inbox.poll()) {
        received.add(message.payload());
        model.receive(message.topic(), message.payload());
      }
      now += 100;
      model.advanceTo(now);
    }

    @Override
    public void close() throws Exception {
      if (ticks.isDone()) {
        ticks.get();
      }
      thread.shutdownNow();
      client.publishWith().topic(model.topic("connection")).retain(true).send().join();
    }
  }
}
