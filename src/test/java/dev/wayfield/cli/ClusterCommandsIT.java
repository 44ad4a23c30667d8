package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ClusterCommandsIT {
  private static final String CONTRACT_EXAMPLE =
      """
      {"type":"map-change","map":"floor","id":"c1","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"position","agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"request","agent":"r1","map":"floor","id":"q1","to":{"x":3,"y":0},"follow":true}
      {"type":"map-change","map":"floor","id":"c2","edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      """;

  @RegisterExtension static final RunningService SERVICE = new RunningService();
  @TempDir Path folder;

  private static Cli.Result on(Cluster cluster, String stdin, Object... command) {
    return Cli.runWithInput(stdin, (Object[]) Cli.on(cluster, command));
  }

  private static Cli.Result succeed(String stdin, Object... command) {
    Cli.Result result = on(SERVICE.cluster(), stdin, command);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  /** Each request's answers of each type, in their order. */
  private static List<String> gist(List<JsonNode> answers, String agent) {
    return answers.stream()
        .filter(answer -> answer.path("agent").asText().equals(agent))
        .map(
            answer ->
                "%s %s %03d %s %s %s"
                    .formatted(
                        answer.path("request").asText(),
                        answer.get("type").asText(),
                        answer.get("seq").asInt(),
                        answer.get("status").asText(),
                        answer.path("cost").asDouble(),
                        answer.get("cause").asText()))
        .sorted()
        .toList();
  }

  private static List<String> assertSameAsPlan(String events, String agent) {
    List<String> planned = gist(Cli.runWithInput(events, "plan", "-").json(), agent);
    succeed(events, "send", "-");
    var tailed =
        succeed("", "tail", "--from-beginning", "--agent", agent, "--count", planned.size());
    assertThat(gist(tailed.json(), agent)).isEqualTo(planned);
    return planned;
  }

  @Test
  void theEventReferencesExampleGivesWhatPlanGives() {
    String thenAWallAndASecondRequest =
        """
        {"type":"map-change","map":"floor","id":"c3","edits":[{"op":"BLOCK","area":{"places":[{"x":1,"y":2}]}}]}
        {"type":"request","agent":"r1","map":"floor","id":"q2","to":{"x":3,"y":0}}
        """;

    assertThat(assertSameAsPlan(CONTRACT_EXAMPLE + thenAWallAndASecondRequest, "r1"))
        .filteredOn(answer -> answer.contains("full-path"))
        .containsExactly(
            "q1 full-path 001 OK 3.0 REQUEST",
            "q1 full-path 002 OK 7.0 MAP_CHANGE",
            "q1 full-path 003 UNREACHABLE 0.0 MAP_CHANGE",
            "q2 full-path 001 UNREACHABLE 0.0 REQUEST");
  }

  @Test
  void tailStartsAtTheEndUnlessToldAndShowListsOverlays() {
    succeed(
        CONTRACT_EXAMPLE.replace("r1", "r2").replace("floor", "yard"), "send", "-", "--speed", 2);

    assertThat(succeed("", "tail", "--from-beginning", "--agent", "r2", "--count", 4).json())
        .hasSize(4);
    assertThat(succeed("", "tail", "--idle", 0.1).out()).doesNotContain("r2");
    assertThat(succeed("", "map", "show", "yard").out())
        .contains("4 x 3 cells", "spill: closes (2,0), since version");
  }

  @Test
  void sendKeepsTheOrderAcrossTopicsAlsoForRelayedChases() {
    var events =
        new StringBuilder(
            "{'type':'map-change','map':'lane','define':{'grid':{'rows':['..........']}}}\n");
    for (int round = 1; round <= 8; round++) {
      events.append(
          """
          {'type':'position','agent':'cat','map':'lane','at':{'x':0,'y':0}}
          {'type':'position','agent':'mouse%1$d','map':'lane','at':{'x':%1$d,'y':0}}
          {'type':'request','agent':'cat','map':'lane','id':'q%1$d','chase':'mouse%1$d'}
          {'type':'map-change','map':'lane','edits':[{'op':'COST','factor':%1$d,'area':{'places':[{'x':1,'y':0}]}}]}
          """
              .formatted(round));
    }
    assertThat(assertSameAsPlan(events.toString().replace('\'', '"'), "cat"))
        .contains("q8 next-step 001 OK 14.0 REQUEST");
  }

  @Test
  void aFileWithABadLineSendsNothing() throws Exception {
    String first =
        "{\"type\":\"map-change\",\"map\":\"unsent\",\"define\":{\"grid\":{\"rows\":[\".\"]}}}\n";
    Path file =
        Files.writeString(
            folder.resolve("events.jsonl"), first + "{\"type\":\"position\",\"agnet\":\"r\"}\n");
    Cli.Result sent = on(SERVICE.cluster(), "", "send", file);
    assertThat(sent.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(sent.err()).contains("events.jsonl:2", "agent");
    assertThat(on(SERVICE.cluster(), "", "map", "show", "unsent").err())
        .contains("has no map 'unsent'");
  }

  @Test
  void aLoadedMapIsListedAndShownAsAChangeThatPlanTakes() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("hall.map"), "type octile\nheight 1\nwidth 5\nmap\n...@.\n");
    assertThat(succeed("", "map", "load", "hall", file).out()).startsWith("Loaded hall as version");
    assertThat(succeed("", "map", "list").out()).containsPattern("hall +grid +5 x 1 cells");
    assertThat(succeed("", "map", "list", "--json").out())
        .contains("{\"map\":\"hall\",\"kind\":\"grid\",\"width\":5,\"height\":1,");
    String shown = succeed("", "map", "show", "hall", "--json").out();
    String request =
        "{'type':'request','agent':'a','map':'hall','from':{'x':0,'y':0},'to':{'x':4,'y':0}}";
    assertThat(Cli.runWithInput(shown + request.replace('\'', '"'), "plan", "-").out())
        .contains("UNREACHABLE");
  }

  @Test
  void whateverIsMissingIsNamedInOneSentence() throws Exception {
    Cluster noService = SharedCluster.withFreshPrefix();
    WayfieldService.setUp(noService, ServiceOptions.DEFAULTS);
    assertThat(on(noService, CONTRACT_EXAMPLE, "send", "-", "--no-wait").err())
        .contains("Sent 4 events");
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String nobody = "127.0.0.1:" + silent.getLocalPort();
      String registry = noService.settings().get("schema.registry.url").toString();
      // Each waits some seconds, so they wait together.
      Executor threads = task -> new Thread(task).start();
      var kafka =
          CompletableFuture.supplyAsync(
              () ->
                  on(
                      Cluster.at(nobody, registry)
                          .withSettings(
                              Map.of("default.api.timeout.ms", 1_000, "request.timeout.ms", 1_000)),
                      "",
                      "tail"),
              threads);
      var schemas =
          CompletableFuture.supplyAsync(
              () ->
                  on(
                      noService.withSettings(
                          Map.of(
                              "schema.registry.url",
                              "http://" + nobody,
                              "http.call.timeout.ms",
                              1_000)),
                      "",
                      "map",
                      "list"),
              threads);
      var topics =
          CompletableFuture.supplyAsync(
              () -> on(SharedCluster.withFreshPrefix(), "", "tail"), threads);
      assertOutOfReach(on(noService, CONTRACT_EXAMPLE, "send", "-"), "No Wayfield service");
      assertOutOfReach(kafka.get(), "Kafka at " + nobody);
      assertOutOfReach(schemas.get(), "The schema registry at http://" + nobody);
      assertOutOfReach(topics.get(), "has no topic");
    }
  }

  private static void assertOutOfReach(Cli.Result result, String cause) {
    assertThat(result.err()).contains(cause).hasLineCount(1);
    assertThat(result.status()).isEqualTo(ExitStatus.OUT_OF_REACH);
  }

  @Test
  void aMapIsLoadedAndShownWithItsProfiles() throws Exception {
    Path file = Files.writeString(folder.resolve("bay.txt"), "...\n");
    succeed(
        "",
        "map",
        "load",
        "bay",
        file,
        "--declare",
        "{\"name\":\"cart\",\"speed\":2}",
        "--declare",
        "foot",
        "--default-profile",
        "foot");
    String stairs =
        "{'type':'map-change','map':'bay','edits':[{'op':'BLOCK','name':'stairs','only':['cart'],'area':{'places':[{'x':1,'y':0}]}}]}";
    succeed(stairs.replace('\'', '"'), "send", "-");

    assertThat(succeed("", "map", "show", "bay").out())
        .containsSubsequence(
            "'cart' (speed 2)", "'foot', the default", "stairs: closes (1,0) (only for 'cart')");
    try (var client = WayfieldClient.connect(SERVICE.cluster())) {
      RouteRequest.Builder request =
          RouteRequest.newBuilder()
              .setAgent("c")
              .setMap("bay")
              .setProfile("cart")
              .setFrom(Places.at(1.0, 0.0))
              .setTo(Places.at(2.0, 0.0));
      assertThat(client.route(request.build()).get().getSeconds()).isEqualTo(0.5);
    }
  }
}
