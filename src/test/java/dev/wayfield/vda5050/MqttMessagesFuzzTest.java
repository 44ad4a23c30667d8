package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.message.LogText;
import dev.wayfield.vda5050.message.MessageParser;
import dev.wayfield.vda5050.message.VehicleAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever is published for one vehicle is used or refused. The bridge goes on, sends only what the
 * schemas allow, and its records can be read back.
 */
class MqttMessagesFuzzTest {
  /** Each line is a message for each topic in turn, until one of them takes it. */
  @MethodSource
  @FuzzTest
  void messages(byte[] lines) {
    var site = new ModelSite(0, 0.5);
    ModelVehicle vehicle = site.add("v", "2.0.0", "A1");
    site.run(500);
    site.send(ExampleHall.actions("v", "t", "pick"));
    site.send(ExampleHall.trip("v", "t", "A3", 3));
    site.disconnect(vehicle, false);
    for (String line : new String(lines, StandardCharsets.ISO_8859_1).lines().limit(40).toList()) {
      for (String topic : List.of("state", "connection", "factsheet")) {
        try {
          site.fromAnyone(vehicle.topic(topic), line.getBytes(StandardCharsets.ISO_8859_1));
          break;
        } catch (BadMessageException refusal) {
          assertThat(refusal.getMessage()).isNotBlank();
        }
      }
      site.run(600);
    }
    for (ModelSite.Message sent : site.published) {
      String version = StringUtils.substringBetween(sent.payload(), "\"version\":\"", "\"");
      OfficialSchemas.check(
          version.startsWith("3") ? "3.0.0" : "2.1.0", sent.topic(), sent.payload());
    }
    site.startBridge();
    assertThat(site.conditions()).hasSize(1);
    site.run(200);
  }

  /** The parser alone, which is much quicker. The first line is the topic. */
  @MethodSource
  @FuzzTest
  void payloads(byte[] message) {
    String[] parts = new String(message, StandardCharsets.ISO_8859_1).split("\n", 2);
    try {
      VehicleAddress address = MessageParser.addressOf(parts[0]);
      assertThat(address.key()).doesNotContain("+", "#");
      MessageParser.parse(parts[0], parts[parts.length - 1].getBytes(StandardCharsets.ISO_8859_1));
    } catch (BadMessageException refusal) {
      assertThat(LogText.escape(refusal.getMessage())).isNotBlank().doesNotContain("\n");
    }
  }

  static Stream<byte[]> payloads() {
    return Stream.of("2.0.0", "3.0.0")
        .flatMap(version -> MessagesTest.conversation(version).stream())
        .map(message -> (message.topic() + "\n" + message.payload()).getBytes(UTF_8));
  }

  static Stream<byte[]> messages() {
    return Stream.of("2.0.0", "3.0.0")
        .map(
            version ->
                MessagesTest.conversation(version).stream()
                    .filter(message -> message.topic().endsWith("/state"))
                    .map(ModelSite.Message::payload)
                    .collect(Collectors.joining("\n"))
                    .getBytes(UTF_8));
  }
}
