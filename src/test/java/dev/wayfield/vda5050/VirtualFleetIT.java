package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.Program;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.cli.service.ServiceRunner;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.ActionParameter;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.vda5050.message.MessageWriter;
import dev.wayfield.vda5050.message.VehicleHeader;
import dev.wayfield.vda5050.message.VehicleOrder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ten vehicles that we did not write, those of {@code vda-5050-lib}, do trips on the example's
 * layout. Meanwhile a base is closed, the bridge is killed, the service is killed, the broker
 * restarts, and a bridge is frozen until another has taken over. {@code -Dvda5050.trips=200} is the
 * long form.
 */
class VirtualFleetIT {
  private static final int TRIPS = Integer.getInteger("vda5050.trips", 30);
  private static final int VEHICLES = 10;
  private static final int TIME_LAPSE = 6;
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String DRIVES = "(This bridge drives)";

  @TempDir Path folder;

  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final Deque<AutoCloseable> running = new ArrayDeque<>();
  private final Queue<ModelSite.Message> sent = new ConcurrentLinkedQueue<>();
  private final Map<String, String> goals = new ConcurrentHashMap<>();
  private final Map<String, String> lastGoals = new ConcurrentHashMap<>();
  private final Set<String> arrived = ConcurrentHashMap.newKeySet();
  private final Set<String> joined = ConcurrentHashMap.newKeySet();
  private final Random random = new Random(5050);
  private Mosquitto broker;
  private int withActions;

  @BeforeEach
  void startBroker() throws IOException {
    assumeTrue(
        Files.exists(ExampleHall.FOLDER.resolve("node_modules")),
        "needs examples/vda5050/node_modules; run npm ci there");
    broker = keep(new Mosquitto(folder, ""));
  }

  @AfterEach
  void stopAll() throws Exception {
    while (!running.isEmpty()) {
      running.pop().close();
    }
  }

  @Test
  void noTwoComeTooCloseAndEveryTripArrives() throws Exception {
    ServerProcess service = serve();
    service.awaitOutput("(" + ServiceRunner.READY + ")");
    ServerProcess first = bridge();
    WayfieldClient client = keep(WayfieldClient.connect(cluster));
    assertThat(client.sendChange(ExampleHall.withRadius(0.5)).join().getAccepted()).isTrue();
    first.awaitOutput(DRIVES);
    TopicReader results =
        keep(
            EventClients.reader(
                cluster,
                Map.of(cluster.topics().actionResults(), ActionResult.class),
                TopicReader.Start.BEGINNING));
    EventSender sender = keep(EventClients.sender(cluster));
    ServerProcess second = bridge();
    second.awaitOutput("(Standing by)");
    client.addListener(step -> dispatch(step, sender));
    listen();
    Program vehicles = vehicles(VEHICLES);

    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(300)).until(() -> closeABase(client));

    awaitArrivals(TRIPS / 10);
    first.kill();
    ServerProcess third = bridge();
    ServerProcess active = awaitDriver(second, third);
    ServerProcess standby = active == second ? third : second;

    awaitArrivals(TRIPS * 3 / 10);
    service.kill();
    serve().awaitOutput("(" + ServiceRunner.READY + ")");

    awaitArrivals(TRIPS * 5 / 10);
    broker.kill();
    broker.start();
    listen();

    awaitArrivals(TRIPS * 7 / 10);
    Program.run(Program.command("sh", "-c", "kill -STOP " + active.pid()));
    int before = sent.size();
    standby.awaitOutput(DRIVES);
    await()
        .atMost(PATIENCE)
        .until(() -> standby.output().contains("Connected to") && sent.size() > before + VEHICLES);
    Program.run(Program.command("sh", "-c", "kill -CONT " + active.pid()));
    active.awaitOutput("(?s)This bridge drives.*(Standing by)");

    awaitArrivals(TRIPS);
    List<ActionResult> ends = new ArrayList<>();
    await()
        .atMost(PATIENCE)
        .until(
            () -> {
              results
                  .poll(Duration.ofMillis(100))
                  .forEach(each -> ends.add((ActionResult) each.event()));
              return ends.size() >= actionCount();
            });
    assertThat(ends)
        .doesNotHaveDuplicates()
        .anyMatch(end -> end.getOutcome() == ActionOutcome.FINISHED);
    // A goal that lies within the grant of the trip before is passed with no stop.
    assertThat(ends)
        .allMatch(
            end ->
                end.getOutcome() == ActionOutcome.FINISHED
                    || end.getMessage().contains("last node"));
    String summary = vehicles.terminate().get(1);
    assertThat(summary).matches("\\d{4,} positions, 0 too close.*");
    checkMessages();
    System.out.printf(
        "%d trips, %d actions, %d messages to vehicles; %s%n",
        arrived.size(), ends.size(), sent.size(), summary);
  }

  @Test
  void theCheckFindsTwoThatAreSentAtEachOther() throws Exception {
    var online = new AtomicInteger();
    var client =
        broker.client((topic, payload) -> online.incrementAndGet(), "uagv/v2/Virtual/agv-1/state");
    Program vehicles = vehicles(2);
    await().atMost(PATIENCE).until(() -> online.get() > 0);
    var order =
        new VehicleOrder(
            "rogue",
            0,
            List.of(
                new VehicleOrder.OrderNode("S1", 0, true, 0, -2.5, "hall", 0.1, List.of()),
                new VehicleOrder.OrderNode("S3", 2, true, 6, -2.5, "hall", 0.1, List.of()),
                new VehicleOrder.OrderNode("S2", 4, true, 3, -2.5, "hall", 0.1, List.of())),
            List.of(
                new VehicleOrder.OrderEdge("there", null),
                new VehicleOrder.OrderEdge("back", null)));
    byte[] payload =
        new MessageWriter(new VehicleHeader("2.0.0", "Virtual", "agv-1"), 0, 0).order(order);
    Mosquitto.publish(
        client, "uagv/v2/Virtual/agv-1/order", new String(payload, StandardCharsets.UTF_8));
    vehicles.awaitOutput("(TOO CLOSE: agv-1 and agv-2)");
    assertThatThrownBy(vehicles::terminate).hasMessageContaining("exit status");
  }

  /** A vehicle's first answer shows that it has joined. Every fourth trip ends with an action. */
  private synchronized void dispatch(NextStep step, EventSender sender) {
    String agent = step.getAgent();
    boolean isFree =
        step.getStatus() == Status.ARRIVED ? arrived.add(step.getRequest()) : joined.add(agent);
    if (isFree && goals.size() < TRIPS) {
      String id = "trip-" + goals.size();
      List<String> others =
          ExampleHall.STATIONS.stream().filter(node -> !node.equals(lastGoals.get(agent))).toList();
      // The first goes into the dead end.
      String goal = goals.isEmpty() ? "E3" : others.get(random.nextInt(others.size()));
      if (goals.size() % 4 == 0) {
        VehicleActions actions = ExampleHall.actions(agent, id, "noop");
        actions
            .getActions()
            .get(0)
            .setParameters(List.of(new ActionParameter("duration", "1", true)));
        sender.send(actions).join();
        withActions++;
      }
      goals.put(id, goal);
      lastGoals.put(agent, goal);
      sender.send(ExampleHall.trip(agent, id, goal, 6)).join();
    }
  }

  /**
   * Closes the end of the latest base for a moment. True once a vehicle has been stopped for that.
   */
  private boolean closeABase(WayfieldClient client) throws IOException {
    List<ModelSite.Message> all = List.copyOf(sent);
    if (all.stream().anyMatch(message -> message.payload().contains("cancelOrder"))) {
      return true;
    }
    String end = null;
    for (ModelSite.Message message : all) {
      for (JsonNode node : JSON.readTree(message.payload()).path("nodes")) {
        end = node.get("released").asBoolean() ? node.get("nodeId").asText() : end;
      }
    }
    if (end != null) {
      String change =
          """
          {"map":"hall","edits":[{"op":"BLOCK","name":"spill","ttlMs":2000,"area":{"places":[{"node":"%s"}]}}]}""";
      client.sendChange(EventJson.parse(change.formatted(end), MapChange.class)).join();
    }
    return false;
  }

  private synchronized int actionCount() {
    return withActions;
  }

  /** Two bridges at once would repeat a header's id, or give one update two contents. */
  private void checkMessages() throws IOException {
    Map<String, Long> headerIds = new HashMap<>();
    Map<String, JsonNode> updates = new HashMap<>();
    for (ModelSite.Message message : sent) {
      OfficialSchemas.check("2.0.0", message.topic(), message.payload());
      JsonNode json = JSON.readTree(message.payload());
      long id = json.get("headerId").asLong();
      assertThat(id).as("%s", message).isGreaterThan(headerIds.getOrDefault(message.topic(), -1L));
      headerIds.put(message.topic(), id);
      if (json.has("orderId")) {
        String update = message.topic() + json.get("orderId") + json.get("orderUpdateId");
        assertThat(updates.computeIfAbsent(update, unused -> json.get("nodes")))
            .isEqualTo(json.get("nodes"));
      }
    }
    assertThat(updates).hasSizeGreaterThan(TRIPS);
  }

  private void listen() {
    broker.client(
        (topic, payload) -> sent.add(new ModelSite.Message(topic, payload)),
        "uagv/v2/+/+/order",
        "uagv/v2/+/+/instantActions");
  }

  private void awaitArrivals(int count) throws IOException {
    try {
      await().atMost(PATIENCE).until(() -> arrived.size() >= count);
    } catch (ConditionTimeoutException e) {
      var logs = new StringBuilder();
      for (AutoCloseable each : running) {
        logs.append(each instanceof Program program ? program.output() + "\n" : "");
      }
      throw new AssertionError(arrived.size() + " of " + count + " trips arrived:\n" + logs, e);
    }
  }

  private static ServerProcess awaitDriver(ServerProcess one, ServerProcess other)
      throws IOException {
    await()
        .atMost(PATIENCE)
        .until(() -> Pattern.compile(DRIVES).matcher(one.output() + other.output()).find());
    return Pattern.compile(DRIVES).matcher(one.output()).find() ? one : other;
  }

  private Program vehicles(int count) throws IOException {
    Program vehicles =
        keep(
            new Program(
                Program.command(
                    "node",
                    ExampleHall.FOLDER.resolve("vehicles.js"),
                    broker.url,
                    count,
                    TIME_LAPSE)));
    vehicles.awaitOutput("(are online)");
    return vehicles;
  }

  private ServerProcess serve() throws IOException {
    return wayfield(
        "serve", "--http-port=0", "--partitions=1", "--state-dir=" + folder.resolve("state"));
  }

  private ServerProcess bridge() throws IOException {
    return wayfield(
        "vda5050",
        "--mqtt=" + broker.url,
        "--vehicles=" + ExampleHall.FOLDER.resolve("vehicles.yaml"));
  }

  private ServerProcess wayfield(String... words) throws IOException {
    String[] all =
        Stream.concat(Stream.of(words), SharedCluster.flags(cluster).stream())
            .toArray(String[]::new);
    return keep(new ServerProcess(folder, Map.of(), all));
  }

  private <T extends AutoCloseable> T keep(T resource) {
    running.push(resource);
    return resource;
  }
}
