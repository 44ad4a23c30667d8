package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import dev.wayfield.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Debian's MQTT broker, on loopback. Its first listener lets anyone in, for the test itself. */
final class Mosquitto implements AutoCloseable {
  private static final Path PROGRAM = Path.of("/usr/sbin/mosquitto");

  final String url;
  private final Path config;
  private final List<Mqtt3AsyncClient> clients = new ArrayList<>();
  private Program process;

  /** {@code more} is added to its configuration. */
  Mosquitto(Path folder, String more) throws IOException {
    assumeInstalled();
    int port = freePort();
    url = "mqtt://127.0.0.1:" + port;
    config =
        Files.writeString(
            folder.resolve("mosquitto.conf"),
            """
            per_listener_settings true
            user %s
            log_dest stderr
            listener %d 127.0.0.1
            allow_anonymous true
            %s
            """
                .formatted(System.getProperty("user.name"), port, more));
    start();
  }

  static void assumeInstalled() {
    assumeTrue(Files.isExecutable(PROGRAM), "needs " + PROGRAM + "; install mosquitto");
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  void start() throws IOException {
    process = new Program(Program.command(PROGRAM, "-c", config).redirectErrorStream(true));
    process.awaitOutput("(running)");
  }

  void kill() throws IOException {
    process.close();
  }

  /** A client that hears these topics. It is not connected again after {@link #kill}. */
  Mqtt3AsyncClient client(BiConsumer<String, String> listener, String... filters) {
    Mqtt3AsyncClient client = new MqttBroker(url).client(UUID.randomUUID().toString()).buildAsync();
    clients.add(client);
    client.publishes(
        MqttGlobalPublishFilter.ALL,
        message ->
            listener.accept(
                message.getTopic().toString(), new String(message.getPayloadAsBytes(), UTF_8)));
    client.connect().join();
    for (String filter : filters) {
      client.subscribeWith().topicFilter(filter).send().join();
    }
    return client;
  }

  static void publish(Mqtt3AsyncClient client, String topic, String payload) {
    var unused =
        client
            .publishWith()
            .topic(topic)
            .payload(payload.getBytes(UTF_8))
            .retain(topic.endsWith("/connection"))
            .send();
  }

  @Override
  public void close() throws IOException {
    for (Mqtt3AsyncClient client : clients) {
      var unused = client.disconnect();
    }
    kill();
  }
}
