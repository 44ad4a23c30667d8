package dev.wayfield.tools.web;

import static dev.wayfield.tools.web.ApiClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.server.HttpExchanges;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The API on a real broker with the real service. {@link ApiClient} checks each reply against the
 * document.
 */
class HttpApiIT {
  private static final String FLOOR =
      "'define':{'grid':{'moves':'FOUR','rows':['....','.@@.','....']}}";
  private static final String ROS =
      "image: %s\nresolution: 0.5\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
  private static final String PGM = "P2 3 2 255 254 205 254 254 254 254\n";

  private static Cluster cluster;
  private static WayfieldService service;
  private static Viewer server;
  private static ApiClient api;

  @BeforeAll
  static void start() throws IOException {
    cluster = SharedCluster.withFreshPrefix();
    service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS.withPartitions(2));
    service.awaitReady();
    server = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE);
    api = new ApiClient(server);
    define("floor");
  }

  @AfterAll
  static void stop() {
    server.close();
    service.close();
  }

  @Test
  void theDocumentsExamplesWorkAndSoDoItsOtherRoutes() {
    for (String path : List.of("/api/routes", "/api/queries", "/api/events")) {
      JsonNode example =
          api.document
              .get("paths")
              .get(path)
              .at("/post/requestBody/content/application~1json/example");
      ApiClient.Response response = api.post(path, example.toString());
      assertThat(response.status()).as(path).isIn(200, 202);
      assertThat(response.json().path("status").asText("OK")).as(path).isEqualTo("OK");
    }
    for (String path : List.of("/health/live", "/health/ready", "/metrics", "/api/openapi.json")) {
      assertThat(api.get(path).status()).isEqualTo(200);
    }
  }

  /**
   * They wait for a version of the map that comes only when all are in Kafka, and the server has 48
   * threads.
   */
  @Test
  void aThousandCallsWaitAtOnceAndEachGetsItsOwnAnswer() {
    long version = define("crowd");
    long before = recordsIn(cluster.topics().routeRequests());
    List<CompletableFuture<ApiClient.Response>> calls =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    // Ten share each agent and id.
                    api.postAsync(
                        "/api/routes",
                        "{'agent':'c%d','id':'q','map':'crowd','minMapVersion':%d,'from':{'x':0,'y':0},'to':{'x':%d,'y':0}}"
                            .formatted(i / 10, version + 1, i % 4)))
            .toList();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> recordsIn(cluster.topics().routeRequests()) == before + 1000);
    assertThat(calls).noneMatch(CompletableFuture::isDone);
    assertThat(api.get("/health/live").status()).isEqualTo(200);

    define("crowd");
    for (int i = 0; i < calls.size(); i++) {
      JsonNode answer = calls.get(i).join().json();
      assertThat(answer.path("cost").asInt(-1)).as("%s", answer).isEqualTo(i % 4);
      assertThat(answer.get("request").asText()).isEqualTo("q");
    }
  }

  @Test
  void callersThatAreSlowToSendTheirBodiesHoldNoThread() throws IOException {
    String body =
        "{'agent':'slow','map':'floor','from':{'x':0,'y':0},'to':{'x':2,'y':0}}".replace('\'', '"');
    List<Socket> slow = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      slow.add(HttpCall.begin(server, "POST /api/routes", "{", "Content-Length: " + body.length()));
    }
    assertThat(api.post("/api/routes", body).json().get("cost").asInt()).isEqualTo(2);
    for (Socket socket : slow) {
      socket.getOutputStream().write(body.substring(1).getBytes(UTF_8));
    }
    for (Socket socket : slow) {
      assertThat(HttpCall.finish(socket).status()).isEqualTo(200);
    }
  }

  @Test
  void bodiesThatNeverEndFillTheServerOnlyUntilTheirCallersGo() throws IOException {
    List<Socket> unfinished = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      unfinished.add(
          HttpCall.begin(
              server,
              "POST /api/events",
              " ".repeat(HttpExchanges.MAX_BODY_BYTES - 1),
              "Content-Length: " + HttpExchanges.MAX_BODY_BYTES));
    }
    String empty = "[" + " ".repeat(100) + "]";
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> api.post("/api/events", empty).error().contains("64 MiB"));
    for (Socket socket : unfinished) {
      socket.close();
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> api.post("/api/events", empty).status() == 200);
  }

  @Test
  void queriesWithOneIdOnTwoServersGetTheirOwnAnswers() throws IOException {
    long version = define("twins");
    long before = recordsIn(cluster.topics().queries());
    String query =
        "{'id':'1','map':'twins','minMapVersion':%d,'sources':[{'x':0,'y':0}],'targets':[{'x':%d,'y':0}]}";
    try (Viewer second = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE)) {
      var near = api.postAsync("/api/queries", query.formatted(version + 1, 1));
      var far = new ApiClient(second).postAsync("/api/queries", query.formatted(version + 1, 3));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> recordsIn(cluster.topics().queries()) == before + 2);
      define("twins");
      assertThat(near.join().json().get("costs")).isEqualTo(json("[[1]]"));
      assertThat(far.join().json().get("costs")).isEqualTo(json("[[3]]"));
      assertThat(far.join().json().get("request").asText()).isEqualTo("1");
    }
  }

  @Test
  void routesWithOneAgentAndIdOnTwoServersGetTheirOwnAnswers() throws IOException {
    long version = define("pairs");
    long before = recordsIn(cluster.topics().routeRequests());
    String route =
        "{'agent':'pair','id':'1','map':'pairs','minMapVersion':%d,'from':{'x':0,'y':0},'to':{'x':%d,'y':0}}";
    try (Viewer second = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE)) {
      var near = api.postAsync("/api/routes", route.formatted(version + 1, 1));
      var far = new ApiClient(second).postAsync("/api/routes", route.formatted(version + 1, 3));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> recordsIn(cluster.topics().routeRequests()) == before + 2);
      define("pairs");
      assertThat(near.join().json().get("cost").asInt()).isEqualTo(1);
      assertThat(far.join().json().get("cost").asInt()).isEqualTo(3);
      assertThat(far.join().json().get("request").asText()).isEqualTo("1");
    }
  }

  @Test
  void aBatchStartsATripWhoseAnswersComeOnTheStreams() throws IOException {
    try (var agent = new EventSourceClient(server, "agent=b1&type=next-step&type=dead-letter");
        var tag = new EventSourceClient(server, "tag=shift&type=query-answer")) {
      ApiClient.Response sent =
          api.post(
              "/api/events",
              """
          [{'type':'map-change','map':'batch',%s},
           {'type':'request','agent':'b1','map':'batch','from':{'x':0,'y':0},'to':{'x':3,'y':0},'follow':true,'tag':'shift'},
           {'type':'query','map':'batch','tag':'shift','sources':[{'x':0,'y':0}],'targets':[{'x':3,'y':2}]},
           {'type':'map-change','map':'no such map','remove':true}]"""
                  .formatted(FLOOR));
      assertThat(sent.status()).isEqualTo(200);
      assertThat(sent.json().findValuesAsText("accepted")).containsExactly("true", "false");
      assertThat(sent.json().findValuesAsText("topic"))
          .containsExactly(cluster.topics().routeRequests(), cluster.topics().queries());
      assertThat(answer(agent).get("cost").asInt()).isEqualTo(3);
      assertThat(answer(tag).get("costs")).isEqualTo(json("[[5]]"));

      String lines =
          "{'type':'map-change','map':'batch','edits':[{'op':'BLOCK','area':{'places':[{'x':2,'y':0}]}}]}\r\n\n";
      assertThat(
              api.post("/api/events", lines, "Content-Type", "application/x-ndjson")
                  .json()
                  .get("results"))
          .hasSize(1);
      assertThat(answer(agent).get("cost").asInt()).isEqualTo(7);

      api.post(
          "/api/events",
          "{'type':'position','agent':'b1','map':'batch','at':{'x':0,'y':0},'time':9999999999999}");
      assertThat(answer(agent).get("type").asText()).isEqualTo("dead-letter");
    }
  }

  @Test
  void aFaultInABatchIsLocatedAndNothingIsSent() {
    long before = recordsIn(cluster.topics().agentPositions());
    String good = "{'type':'position','agent':'f','map':'floor','at':{'x':0,'y':0}}";
    assertThat(api.post("/api/events", "[" + good + ",{'type':'position','agnet':'f'}]").error())
        .startsWith("event 2: unknown field 'agnet'");
    assertThat(api.post("/api/events", "[" + good + ",7]").error())
        .startsWith("event 2: expected one JSON object");
    assertThat(
            api.post(
                    "/api/events",
                    "[" + good + ",{'type':'map-status','map':'m','version':1,'accepted':true}]")
                .error())
        .contains("event 2", "is an answer");
    assertThat(api.post("/api/events", "[" + good).error()).contains("not valid JSON");
    assertThat(api.post("/api/events", "[" + good + "] []").error()).contains("follows the list");
    assertThat(api.post("/api/events", good + "\n" + good).error())
        .contains("application/x-ndjson");
    assertThat(
            api.post(
                    "/api/events",
                    good + "\n\n{'type':'map-change','map':'m','file':'pom.xml'}",
                    "Content-Type",
                    "application/jsonl")
                .error())
        .startsWith("line 3: 'file' is for events files");
    assertThat(api.post("/api/events", "[" + (good + ",").repeat(10_000) + good + "]").status())
        .isEqualTo(413);
    assertThat(
            api.post(
                    "/api/events", good.replace("'f'", "'é'").getBytes(StandardCharsets.ISO_8859_1))
                .error())
        .contains("not UTF-8");
    assertThat(api.post("/api/events", "[]").json()).isEqualTo(json("{'results':[]}"));
    assertThat(recordsIn(cluster.topics().agentPositions())).isEqualTo(before);
  }

  @Test
  void aBatchThatIsSentInPartSaysWhichPart() {
    String position = "{'type':'position','agent':'%s','map':'floor','at':{'x':0,'y':0}}";
    ApiClient.Response sent =
        api.post(
            "/api/events",
            "[%s,%s,{'type':'map-change','map':'part',%s},%s]"
                .formatted(
                    position.formatted("p"),
                    position.formatted("p".repeat(1 << 20)),
                    FLOOR,
                    position.formatted("p")));

    assertThat(sent.status()).isEqualTo(400);
    assertThat(sent.error()).startsWith("event 2: The event cannot be sent");
    assertThat(sent.json().at("/results/0/offset").isNumber()).isTrue();
    assertThat(sent.json().at("/results/2/accepted").asBoolean()).isTrue();
    assertThat(sent.json().at("/results/3/error").asText()).startsWith("Not sent");
  }

  @Test
  void routesAndReachComeAsGeoJsonOnRequest() {
    String route = "{'agent':'g','map':'floor','from':{'x':0,'y':0},'to':{'x':2,'y':0}}";
    JsonNode line = api.post("/api/routes?format=geojson", route).json();
    assertThat(line.at("/features/0/geometry/coordinates"))
        .isEqualTo(json("[[0.0,0.0],[1.0,0.0],[2.0,0.0]]"));
    assertThat(api.post("/api/routes", route, "Accept", "application/geo+json").json())
        .isEqualTo(line);
    assertThat(
            api.post("/api/routes", route, "Accept", "application/geo+json;q=0.1, application/json")
                .json()
                .has("path"))
        .isTrue();
    assertThat(api.post("/api/routes?format=kml", route).status()).isEqualTo(400);

    String reach = "{'map':'floor','sources':[{'x':0,'y':0}],'within':2}";
    assertThat(api.post("/api/queries", reach).json().at("/reach/count").asInt()).isEqualTo(5);
    assertThat(
            api.post("/api/queries?format=geojson", reach)
                .json()
                .at("/features/0/geometry/type")
                .asText())
        .endsWith("Polygon");

    String matrix =
        "{'map':'floor','sources':[{'x':0,'y':0}],'targets':[{'x':3,'y':2},{'x':1,'y':1}]}";
    assertThat(api.post("/api/queries", matrix).json().get("costs")).isEqualTo(json("[[5,null]]"));
    assertThat(api.post("/api/queries?format=geojson", matrix).error()).contains("no GeoJSON form");
  }

  @Test
  void anUploadedMapIsReadWithItsOptionsAndListed() {
    JsonNode loaded =
        api.post(
                "/api/maps?map=up/load&id=c1&moves=four&wall-layer=x&declare=cart&default-profile=cart",
                Gzip.pack("...\n...\n".getBytes(UTF_8)))
            .json();

    assertThat(loaded.get("format").asText()).isEqualTo("rows");
    assertThat(loaded.at("/status/change").asText()).isEqualTo("c1");
    assertThat(loaded.get("notes"))
        .isEqualTo(json("['--wall-layer has no effect on this format']"));
    assertThat(
            api.post(
                    "/api/routes",
                    "{'agent':'u','map':'up/load','profile':'cart','from':{'x':0,'y':0},'to':{'x':2,'y':1}}")
                .json()
                .get("cost")
                .asDouble())
        .isEqualTo(3);
    assertThat(api.get("/api/maps").json().get("maps"))
        .contains(
            json(
                "{'map':'up/load','kind':'grid','width':3,'height':2,'version':%s,'overlays':0,'goals':0}"
                    .formatted(loaded.at("/status/version"))));
  }

  @Test
  void mapsOfSeveralFilesAreUploadedTogether() {
    JsonNode ros =
        api.upload("map=ros", "lab.pgm", PGM, "lab.yaml", ROS.formatted("/home/robot/maps/lab.pgm"))
            .json();
    assertThat(ros.at("/status/accepted").asBoolean()).as("%s", ros).isTrue();
    assertThat(ros.at("/notes/0").asText()).contains("unknown cells are walls");

    String level =
        """
        <map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
          <tileset firstgid="1" source="../sets/rock.tsx"/>
          <layer name="ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer>
        </map>""";
    String tileset =
        """
        <tileset tilewidth="8" tileheight="8">
          <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        </tileset>""";
    api.upload("map=tiled", "rock.tsx", tileset, "level.tmx", level);
    assertThat(
            api.post(
                    "/api/routes",
                    "{'agent':'t','map':'tiled','from':{'x':0,'y':0},'to':{'x':2,'y':0}}")
                .json()
                .get("status")
                .asText())
        .isEqualTo("UNREACHABLE");

    JsonNode graph =
        api.upload(
                "map=csv&nodes=spots.csv",
                "spots.csv",
                "id,x,y\na,0,0\nb,3,4\n",
                "ways.csv",
                "from,to\na,b\n")
            .json();
    assertThat(graph.at("/status/accepted").asBoolean()).as("%s", graph).isTrue();
  }

  @Test
  void anUploadCannotReadOrProbeTheServersDisk(@TempDir Path disk) throws IOException {
    Path image = Files.writeString(disk.resolve("lab.pgm"), PGM);
    Path nodes = Files.writeString(disk.resolve("nodes.csv"), "id,x,y\na,0,0\nb,3,4\n");
    for (String path :
        List.of(
            image.toString(),
            "../".repeat(20) + image,
            "..\\" + disk.getFileName() + "\\lab.pgm",
            disk.resolve("none/lab.pgm").toString())) {
      assertThat(api.upload("map=disk", "lab.yaml", ROS.formatted(path)).error())
          .isEqualTo(
              "lab.pgm: no such file; check the path. Send all files of the map in one upload.");
    }
    assertThat(
            api.upload(
                    "map=disk&nodes=" + URLEncoder.encode(nodes.toString(), UTF_8),
                    "edges.csv",
                    "from,to\na,b\n")
                .error())
        .contains("cannot be called");
    assertThat(api.upload("map=disk", "../" + disk.getFileName() + "/new.txt", "...").error())
        .contains("cannot be called");
    assertThat(disk.resolve("new.txt")).doesNotExist();
  }

  @Test
  void namesWhatIsWrongWithAnUpload() {
    assertThat(api.upload("file=a", "a", "...").error()).contains("'map' is missing");
    assertThat(api.upload("map=m&moves=six", "a", "...").error()).contains("moves is 'six'");
    assertThat(api.upload("map=m", "a", "...", "b", "...").error()).contains("which of the files");
    assertThat(api.upload("map=m&file=c", "a", "...").error()).contains("no file 'c'");
    assertThat(api.upload("map=m", "a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.\n").error())
        .startsWith("a.map:6:");
    assertThat(
            api.post(
                    "/api/maps?map=m",
                    "--cut\r\nbroken",
                    "Content-Type",
                    "multipart/form-data; boundary=cut")
                .error())
        .contains("not valid multipart");
    assertThat(api.post("/api/maps?map=m", Gzip.pack(new byte[65 << 20])).status()).isEqualTo(413);
  }

  @Test
  void aReadOnlyServerWritesOnNoRouteAndStillStreamsAndLists() throws IOException {
    var settings = new HttpSettings(HttpSettings.LOOPBACK, 0, null, List.of(), true);
    Topics topics = cluster.topics();
    String[] inputs = {
      topics.mapChanges(), topics.agentPositions(), topics.routeRequests(), topics.queries()
    };
    List<String> bodies =
        List.of(
            "{'type':'request','agent':'ro','map':'floor','from':{'x':0,'y':0},'to':{'x':1,'y':0}}",
            "{'type':'query','map':'floor','sources':[{'x':0,'y':0}],'within':1}",
            "...");
    long before = recordsIn(inputs);
    try (Viewer readOnly = Viewer.live(settings, cluster, InstanceStatus.NONE);
        var stream = new EventSourceClient(readOnly, "agent=ro")) {
      for (String route : readOnly.routes()) {
        String path = StringUtils.substringAfter(route, " ");
        if (route.startsWith("POST ")) {
          for (String body : bodies) {
            HttpCall call =
                HttpCall.post(readOnly, path.equals("/api/maps") ? path + "?map=ro" : path, body);
            assertThat(call.status() == 403)
                .as(route)
                .isEqualTo(api.document.get("paths").has(path));
          }
        }
      }
      assertThat(recordsIn(inputs)).isEqualTo(before);

      assertThat(new ApiClient(readOnly).get("/api/maps").json().findValuesAsText("map"))
          .contains("floor");
      api.post("/api/routes", bodies.get(0));
      assertThat(answer(stream).get("type").asText()).isEqualTo("full-path");
    }
  }

  @Test
  void aCallThatWaitsIsToldWhenTheServerStops() throws IOException {
    long before = recordsIn(cluster.topics().routeRequests());
    CompletableFuture<ApiClient.Response> call;
    try (Viewer stopping =
        Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE)) {
      call =
          new ApiClient(stopping)
              .postAsync("/api/routes", "{'agent':'nowhere','map':'floor','to':{'x':0,'y':0}}");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> recordsIn(cluster.topics().routeRequests()) > before);
    }
    assertThat(call.join().error()).contains("stopping");
  }

  private static long define(String map) {
    return api.post("/api/events", "{'type':'map-change','map':'%s',%s}".formatted(map, FLOOR))
        .json()
        .get("version")
        .asLong();
  }

  private static JsonNode answer(EventSourceClient stream) throws IOException {
    JsonNode answer = stream.nextAnswer();
    api.contract.check("/components/schemas/Answer", answer);
    return answer;
  }

  private static long recordsIn(String... topics) {
    try (var scanner = new TopicScanner(cluster)) {
      return Stream.of(topics)
          .flatMap(topic -> scanner.partitionsOf(topic).stream())
          .mapToLong(scanner::end)
          .sum();
    }
  }
}
