package dev.wayfield.cli.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/**
 * The services of {@code docker-compose.yml} as Compose itself reads them, moved to loopback: each
 * port of each container becomes a free one. Nothing here needs a Docker engine.
 */
final class ComposeFile {
  /** No host, or one of these, is the container itself. */
  private static final Set<String> SELF = Set.of("", "localhost", "127.0.0.1", "0.0.0.0");

  private static final Pattern ADDRESS = Pattern.compile("([a-z0-9.-]*):(\\d{4,5})");

  private final JsonNode services;
  private final String dockerfile = Files.readString(Path.of("Dockerfile"));
  private final Map<String, Integer> freePorts = new HashMap<>();

  ComposeFile() throws Exception {
    var compose =
        new ProcessBuilder("docker-compose", "--profile=simulator", "config", "--format=json");
    compose.environment().remove("WAYFIELD_HTTP_TOKEN");
    Process process;
    try {
      process = compose.start();
    } catch (IOException e) {
      throw new TestAbortedException("docker-compose is not on the PATH", e);
    }
    JsonNode file = new ObjectMapper().readTree(process.getInputStream());
    assertThat(process.getErrorStream()).as("Compose's errors and warnings").isEmpty();
    assertThat(process.waitFor()).isZero();
    services = file.get("services");
  }

  /** The services that run Wayfield's image, and in the default profile. */
  List<String> instances() {
    return services
        .propertyStream()
        .filter(service -> service.getValue().has("build") && !service.getValue().has("profiles"))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Its own variables over those of the image. */
  Map<String, String> variables(String service) {
    Map<String, String> variables = new HashMap<>();
    if (services.get(service).has("build")) {
      Pattern.compile("(WAYFIELD_\\w+)=(\\S+)")
          .matcher(dockerfile)
          .results()
          .forEach(set -> variables.put(set.group(1), set.group(2)));
      variables.put("WAYFIELD_HTTP_PORT", "" + ServiceRunner.HTTP_PORT);
    }
    services
        .get(service)
        .get("environment")
        .forEachEntry((name, value) -> variables.put(name, value.asText()));
    variables.replaceAll(
        (name, value) ->
            name.endsWith("_PORT") ? "" + port(service, value) : moved(service, value));
    variables.put("WAYFIELD_HTTP_HOST", "127.0.0.1");
    variables.put("WAYFIELD_MONITOR_HOST", "127.0.0.1");
    return variables;
  }

  /** Its own arguments, or else the image's, with its home in {@code folder}. */
  List<String> arguments(String service, Path folder) throws IOException {
    JsonNode words = services.get(service).path("command");
    if (!words.isArray()) {
      words = new ObjectMapper().readTree(instruction("CMD"));
    }
    return words
        .valueStream()
        .map(word -> word.asText().replace(instruction("WORKDIR"), "" + folder.resolve(service)))
        .toList();
  }

  List<String> healthCheck(String service) {
    return services
        .get(service)
        .at("/healthcheck/test")
        .valueStream()
        .skip(1)
        .map(word -> moved(service, word.asText()))
        .toList();
  }

  /** Where the host reaches it. */
  String published(String service) {
    JsonNode port = services.get(service).at("/ports/0");
    assertThat(port.get("host_ip").asText()).isEqualTo("127.0.0.1");
    return "127.0.0.1:" + port(service, port.get("target").asText());
  }

  /** What follows the last instruction of this kind, which is the one that counts. */
  String instruction(String kind) {
    return dockerfile
        .lines()
        .filter(line -> line.startsWith(kind + " "))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .substring(kind.length() + 1);
  }

  private String moved(String service, String text) {
    return ADDRESS
        .matcher(text)
        .replaceAll(
            address -> {
              String host = SELF.contains(address.group(1)) ? service : address.group(1);
              assertThat(services.has(host)).as("%s is a service", host).isTrue();
              return "127.0.0.1:" + port(host, address.group(2));
            });
  }

  private int port(String service, String inside) {
    return freePorts.computeIfAbsent(service + ":" + inside, key -> freePort());
  }

  private int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return freePorts.containsValue(socket.getLocalPort()) ? freePort() : socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
