package dev.wayfield.interop;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.Program;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.kafka.io.TopicReader.Received;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Confluent's own serializers and partitioners, against the development registry and a service. */
@Timeout(600)
class ConfluentSerializersIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int LANE = 50;

  @RegisterExtension static final RunningService SERVICE = new RunningService();
  private static Cluster cluster;
  private static String requests;

  @BeforeAll
  static void loadMap() {
    cluster = SERVICE.cluster();
    requests = cluster.topics().routeRequests();
    try (var client = WayfieldClient.connect(cluster)) {
      client
          .sendChange(change("'map':'lane','define':{'grid':{'rows':['%s']}}", ".".repeat(LANE)))
          .join();
    }
  }

  @Test
  void pythonWritesUnderTheLatestARegisteredOrALookedUpSchemaWithAnIdOrAGuid() throws Exception {
    String schema = Files.readString(Path.of("schemas/RouteRequest.avsc"));
    List<ObjectNode> lines = new ArrayList<>();
    for (boolean header : List.of(false, true)) {
      lines.add(ask("py-latest-" + header).put("header", header));
      lines.add(ask("py-register-" + header).put("header", header).put("schema", schema));
      lines.add(
          ask("py-look-up-" + header)
              .put("header", header)
              .put("schema", schema)
              .put("register", false));
    }
    assertAllAreReadBackAndAnswered(lines, produce(python(), lines));
    assertThat(Subjects.versionCount(cluster, requests))
        .as("the file in schemas/ is the version that the service registered")
        .isEqualTo(1);
  }

  @Test
  void pythonRegistersACompatibleSchemaAndIsRefusedAnother() throws Exception {
    String topic = cluster.topics().mapChanges();
    String schema = Files.readString(Path.of("schemas/MapChange.avsc"));
    var newer = (ObjectNode) JSON.readTree(schema);
    ObjectNode added = newer.withArray("fields").insertObject(0);
    added.put("name", "author").put("type", "string");
    String required = newer.toString();
    added.put("default", "");
    Map<String, ?> define = Map.of("grid", Map.of("rows", List.of("...")));
    ObjectNode line = line(topic, "py", Map.of("map", "py", "define", define, "author", "me"));

    List<JsonNode> results =
        produce(
            python(),
            List.of(line.deepCopy().put("schema", required), line.put("schema", newer.toString())));
    assertThat(results.get(0).path("refused").asInt()).isEqualTo(409);
    assertThat(results.get(1).path("author").asText()).isEqualTo("me");
    assertThat(Subjects.versionCount(cluster, topic)).isEqualTo(2);
    try (var client = WayfieldClient.connect(cluster)) {
      String fields = "'agent':'a','map':'py','from':{'x':0,'y':0},'to':{'x':2,'y':0}";
      assertThat(client.route(request(fields + ",'minMapVersion':2")).get().getCost()).isEqualTo(2);
    }
  }

  @Test
  void nodeWritesUnderTheLatestSchemaOrItsOwnGuessWhereThatFits() throws Exception {
    // A topic with no subject yet. The service never reads it.
    String own = cluster.topics().prefixed("notes");
    try (var admin = Admin.create(cluster.adminSettings())) {
      admin.createTopics(List.of(new NewTopic(own, Optional.of(1), Optional.empty()))).all().get();
    }
    List<ObjectNode> lines = List.of(ask("node-id"), ask("node-guid").put("header", true));
    List<ObjectNode> guesses =
        List.of(
            line(own, "k", Map.of("note", "hello")).put("guess", true).put("header", true),
            ask("node-guess").put("guess", true));

    List<JsonNode> results =
        produce(node(), Stream.concat(lines.stream(), guesses.stream()).toList());
    assertAllAreReadBackAndAnswered(lines, results);
    assertThat(results.get(2).path("note").asText()).isEqualTo("hello");
    assertThat(results.get(3).path("refused").asInt()).isEqualTo(409);

    try (var java = EventClients.sender(cluster)) {
      for (String agent : List.of("node-id", "node-guid")) {
        assertThat(read(requests, RouteRequest.class, agent, 1).get(0).record().partition())
            .as("Node's partition for %s is Java's", agent)
            .isEqualTo(java.send(position(agent, "lane", 0, 0, null)).get().partition());
      }
    }
  }

  @Test
  void pythonsBurstLandsInOtherPartitionsThanJavasAndIsForwardedInOrder() throws Exception {
    String agent = "python-robot";
    String positions = cluster.topics().agentPositions();
    List<Integer> columns = new Random(1).ints(300, 1, LANE).boxed().toList();
    // One time for all, so that only the order of arrival can order them.
    long time = System.currentTimeMillis();
    List<ObjectNode> lines = new ArrayList<>();
    for (int x : columns) {
      var position = Map.of("agent", agent, "map", "lane", "at", cell(x), "time", time);
      lines.add(line(positions, agent, position));
    }
    ProcessBuilder python = python();

    String steps = cluster.topics().nextSteps();
    int javasPartition;
    try (var java = EventClients.sender(cluster)) {
      String trip = "'agent':'%s','map':'lane','to':{'x':0,'y':0},'follow':true";
      java.send(request(trip, agent)).get();
      read(steps, NextStep.class, agent, 1);
      javasPartition = java.send(position(agent, "lane", 1, 0, time)).get().partition();
      read(steps, NextStep.class, agent, 2);
    }
    produce(python, lines);

    List<Received> sent = read(positions, AgentPosition.class, agent, columns.size() + 1);
    assertThat(sent)
        .filteredOn(each -> each.record().partition() != javasPartition)
        .hasSameSizeAs(columns);
    List<Received> relayed =
        read(cluster.topics().prefixed("relay"), Relayed.class, agent, columns.size());
    assertThat(relayed).allMatch(each -> each.record().partition() == javasPartition);
    assertThat(relayed)
        .extracting(each -> (AgentPosition) ((Relayed) each.event()).getBody())
        .extracting(position -> position.getAt().getX().intValue())
        .isEqualTo(columns);
    assertThat(read(steps, NextStep.class, agent, columns.size() + 2).stream().skip(2))
        .extracting(each -> ((NextStep) each.event()).getCost().intValue())
        .isEqualTo(columns);
  }

  private static void assertAllAreReadBackAndAnswered(
      List<ObjectNode> lines, List<JsonNode> results) {
    for (int index = 0; index < lines.size(); index++) {
      String agent = lines.get(index).get("key").asText();
      assertThat(results.get(index).path("agent").asText()).isEqualTo(agent);

      var record = read(requests, RouteRequest.class, agent, 1).get(0).record();
      assertThat(record.headers().lastHeader("__value_schema_id") != null)
          .as("%s has its schema in a header", agent)
          .isEqualTo(lines.get(index).path("header").asBoolean());
      Received answer = read(cluster.topics().fullPaths(), FullPath.class, agent, 1).get(0);
      assertThat(((FullPath) answer.event()).getCost()).as(agent).isEqualTo(7);
    }
  }

  private static List<Received> read(
      String topic, Class<? extends EventRecord> type, String key, int count) {
    return Records.await(cluster, topic, type, key, count);
  }

  private static ObjectNode ask(String agent) {
    return line(
        requests, agent, Map.of("agent", agent, "map", "lane", "from", cell(0), "to", cell(7)));
  }

  private static Map<String, Integer> cell(int x) {
    return Map.of("x", x, "y", 0);
  }

  private static ObjectNode line(String topic, String key, Map<String, ?> value) {
    return JSON.valueToTree(Map.of("topic", topic, "key", key, "value", value));
  }

  private static ProcessBuilder python() {
    return Tools.clientOf(cluster, Tools.python(), "src/test/clients/produce.py");
  }

  private static ProcessBuilder node() {
    ProcessBuilder node = Tools.clientOf(cluster, "node", "src/test/clients/produce.cjs");
    node.environment().put("NODE_PATH", Tools.nodeModules().toString());
    return node;
  }

  private static List<JsonNode> produce(ProcessBuilder producer, List<ObjectNode> lines)
      throws Exception {
    String stdin = lines.stream().map(JsonNode::toString).collect(joining("\n"));
    String stdout = String.join("\n", Program.run(producer, stdin));
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(stdout).readAll();
  }
}
