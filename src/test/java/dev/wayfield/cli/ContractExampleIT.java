package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.embedded.SharedCluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ContractExampleIT {
  /** The event reference's example, then a plain BLOCK and a second request. */
  private static final String EVENTS =
      """
      {"type":"map-change","map":"floor","id":"c1","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"position","agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"request","agent":"r1","map":"floor","id":"q1","to":{"x":3,"y":0},"follow":true}
      {"type":"map-change","map":"floor","id":"c2","edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"map-change","map":"floor","id":"c3","edits":[{"op":"BLOCK","area":{"places":[{"x":1,"y":2}]}}]}
      {"type":"request","agent":"r1","map":"floor","id":"q2","to":{"x":3,"y":0}}
      """;

  @Test
  @Timeout(180)
  void planAndSendGiveTheSameStatusesAndCosts(@TempDir Path state) {
    Cli.Result planned = Cli.runWithInput(EVENTS, "plan", "-");
    assertThat(answers(planned))
        .filteredOn(answer -> answer.startsWith("full-path"))
        .containsExactly(
            "full-path q1 1 OK 3.0 REQUEST",
            "full-path q1 2 OK 7.0 MAP_CHANGE",
            "full-path q1 3 UNREACHABLE 0.0 MAP_CHANGE",
            "full-path q2 1 UNREACHABLE 0.0 REQUEST");

    Cluster cluster =
        SharedCluster.withFreshPrefix().withSettings(Map.of("state.dir", state.toString()));
    try (var service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS)) {
      service.awaitReady();
      assertThat(on(cluster, "send", "-").status()).isZero();
      Cli.Result tailed = on(cluster, "tail", "--from-beginning", "--count", planned.json().size());
      assertThat(answers(tailed)).isEqualTo(answers(planned));
    }
  }

  private static Cli.Result on(Cluster cluster, Object... command) {
    Stream<Object> flags =
        Stream.of(
            "--bootstrap-server=" + cluster.bootstrapServers(),
            "--registry=" + cluster.settings().get("schema.registry.url"),
            "--prefix=" + cluster.topics().prefix());
    return Cli.runWithInput(EVENTS, Stream.concat(Stream.of(command), flags).toArray());
  }

  private static List<String> answers(Cli.Result result) {
    return result.json().stream()
        .filter(line -> line.has("status"))
        .map(
            line ->
                String.join(
                    " ",
                    line.get("type").asText(),
                    line.get("request").asText(),
                    line.get("seq").asText(),
                    line.get("status").asText(),
                    String.valueOf(line.path("cost").asDouble()),
                    line.get("cause").asText()))
        .sorted()
        .toList();
  }
}
