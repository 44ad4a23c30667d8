package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/**
 * A vehicle written from the standard's text, which shares no code with the bridge. It rejects what
 * the standard rejects, and fails the test on what no master control may ever send. It drives at 1
 * m/s along straight lines.
 */
public final class ModelVehicle {
  public static final String MAKER = "Model";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long HEARTBEAT_MS = 30_000;
  private static final long ACTION_MS = 1_000;

  public final String serial;
  public final String version;
  final boolean v3;
  private final BiConsumer<String, String> sender;

  Coordinate at;
  String mapId = "hall";
  String mode = "AUTOMATIC";
  boolean localized = true;
  boolean paused;
  boolean emergencyStop;

  /** It reports no position, and stops only on nodes. */
  boolean knowsOnlyNodes;

  /** It counts a node as passed from this far, whatever the order says. */
  double ownDeviation;

  /** It stops this far before the end of its base. */
  double shortfall;

  boolean refusesOrders;
  int maxNodes;
  double orderIntervalSeconds;

  final List<JsonNode> orders = new ArrayList<>();
  final List<String> instantActions = new ArrayList<>();
  final List<String> rejections = new ArrayList<>();
  final List<JsonNode> actionsRun = new ArrayList<>();

  private final Deque<JsonNode> nodes = new ArrayDeque<>();
  private final Deque<JsonNode> edges = new ArrayDeque<>();
  private final Deque<JsonNode> actionsDue = new ArrayDeque<>();
  private final Map<String, ObjectNode> actionStates = new LinkedHashMap<>();
  private final Map<String, ObjectNode> instantStates = new LinkedHashMap<>();
  private final List<ObjectNode> errors = new ArrayList<>();
  private final Map<String, Long> headerIds = new HashMap<>();
  private JsonNode current;
  private JsonNode decisionPoint;
  private Coordinate target;
  private String lastNodeId;
  private long lastSequence;
  private boolean cancelled;
  private ObjectNode cancelling;
  private boolean driving;
  private long now;
  private long clockError;
  private long stateAt;
  private long actionEndsAt;

  /** {@code sender} takes a topic and a payload. */
  public ModelVehicle(
      String serial,
      String version,
      String node,
      Coordinate at,
      long now,
      BiConsumer<String, String> sender) {
    this.serial = serial;
    this.version = version;
    this.at = at;
    this.now = now;
    this.sender = sender;
    v3 = version.startsWith("3");
    lastNodeId = node;
  }

  public String topic(String name) {
    return String.join("/", v3 ? "vda5050/v3" : "uagv/v2", MAKER, serial, name);
  }

  public String connection(boolean online) {
    String broken = v3 ? "CONNECTION_BROKEN" : "CONNECTIONBROKEN";
    return header("connection").put("connectionState", online ? "ONLINE" : broken).toString();
  }

  // What it receives

  public void receive(String topic, String payload) {
    OfficialSchemas.check(version, topic, payload);
    JsonNode message;
    try {
      message = JSON.readTree(payload);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat(
            List.of(
                message.get("version").asText(),
                message.get("manufacturer").asText(),
                message.get("serialNumber").asText()))
        .containsExactly(version, MAKER, serial);
    if (topic.equals(topic("order"))) {
      checkShape(message);
      onOrder(message);
    } else {
      assertThat(topic).isEqualTo(topic("instantActions"));
      message.get("actions").forEach(this::onInstantAction);
      publishState();
    }
  }

  private void checkShape(JsonNode order) {
    JsonNode path = order.get("nodes");
    assertThat(order.get("edges").size()).isEqualTo(path.size() - 1);
    assertThat(path.get(0).get("released").asBoolean()).isTrue();
    assertThat(maxNodes == 0 || path.size() <= maxNodes).as("the factsheet's limit").isTrue();
    for (int i = 1; i < path.size(); i++) {
      JsonNode edge = order.get("edges").get(i - 1);
      assertThat(List.of(sequence(edge), sequence(path.get(i))))
          .containsExactly(sequence(path.get(i - 1)) + 1, sequence(path.get(i - 1)) + 2);
      assertThat(released(edge)).isEqualTo(released(path.get(i)));
      assertThat(released(path.get(i - 1)) || !released(edge)).isTrue();
      assertThat(List.of(edge.path("startNodeId").asText(), edge.path("endNodeId").asText()))
          .isEqualTo(v3 ? List.of("", "") : List.of(id(path.get(i - 1)), id(path.get(i))));
    }
  }

  private void onOrder(JsonNode order) {
    JsonNode first = order.get("nodes").get(0);
    long update = order.get("orderUpdateId").asLong();
    boolean isNew = !order.get("orderId").asText().equals(orderId());
    if (!isNew && update == updateId()) {
      assertThat(List.of(order.get("nodes"), order.get("edges")))
          .as("a resend")
          .isEqualTo(List.of(current.get("nodes"), current.get("edges")));
    } else if (!takesOrders() || refusesOrders || hasError("FATAL")) {
      reject(order, "orderError", "MOBILE_ROBOT_NOT_AVAILABLE");
    } else if (isNew && !isIdle()) {
      reject(order, "orderError", "OTHER_ORDER_ACTIVE");
    } else if (isNew && v3 && update != 0) {
      reject(order, "validationError", "VALIDATION_FAILURE");
    } else if (isNew && at.distance(position(first)) > deviation(first) + 1e-9) {
      reject(order, "noRouteError", "START_NODE_OUT_OF_RANGE");
    } else if (!first.at("/nodePosition/mapId").asText().equals(mapId)) {
      reject(order, "orderError", "UNKNOWN_MAP_ID");
    } else if (!isNew && update < updateId()) {
      reject(order, "orderUpdateError", "OUTDATED_ORDER_UPDATE");
    } else if (!isNew
        && cancelled
        && (v3 || cancelling != null || sequence(first) != lastSequence)) {
      reject(order, "orderUpdateError", "ORDER_UPDATE_FOLLOWING_CANCEL");
    } else {
      if (!isNew) {
        assertThat(first).as("the node that an update starts with").isEqualTo(decisionPoint);
      }
      accept(order, isNew);
    }
  }

  private void accept(JsonNode order, boolean isNew) {
    orders.add(order);
    current = order;
    cancelled = false;
    errors.removeIf(error -> !error.get("errorLevel").asText().equals("FATAL"));
    nodes.removeIf(node -> !released(node));
    edges.removeIf(edge -> !released(edge));
    order.get("nodes").valueStream().skip(1).forEach(nodes::add);
    order.get("edges").forEach(edges::add);
    decisionPoint =
        order
            .get("nodes")
            .valueStream()
            .filter(ModelVehicle::released)
            .reduce((a, b) -> b)
            .orElseThrow();
    if (isNew) {
      actionStates.clear();
      if (!v3) {
        instantStates.clear();
      }
      pass(order.get("nodes").get(0));
    }
    publishState();
  }

  private void reject(JsonNode order, String type2, String type3) {
    rejections.add(type3);
    ArrayNode references = error(v3 ? type3 : type2, "WARNING").putArray("errorReferences");
    for (String key : List.of("orderId", "orderUpdateId")) {
      references
          .addObject()
          .put("referenceKey", key)
          .put("referenceValue", order.get(key).asText());
    }
    publishState();
  }

  private void onInstantAction(JsonNode action) {
    String type = action.get("actionType").asText();
    instantActions.add(type);
    if (!takesOrders()) {
      return;
    }
    if (type.equals("clearInstantActions")) {
      assertThat(v3).isTrue();
      instantStates.values().removeIf(ModelVehicle::hasEnded);
    }
    ObjectNode state = stateOf(action, "FINISHED");
    instantStates.put(action.get("actionId").asText(), state);
    if (type.equals("factsheetRequest")) {
      publishFactsheet();
    } else if (type.equals("cancelOrder") && (isIdle() || cancelling != null)) {
      state.put("actionStatus", "FAILED");
      error(v3 ? "NO_ORDER_TO_CANCEL" : "noOrderToCancel", "WARNING");
    } else if (type.equals("cancelOrder")) {
      JsonNode next = knowsOnlyNodes && target != null ? nodes.peek() : null;
      Coordinate heading = target;
      dropOrder();
      if (knowsOnlyNodes && heading != null) {
        cancelling = state.put("actionStatus", "RUNNING");
        target = heading;
        if (next != null && position(next).equals(heading)) {
          nodes.add(next);
        }
      }
    }
  }

  // What happens to it

  void dropOrder() {
    cancelled = true;
    nodes.clear();
    edges.clear();
    actionsDue.clear();
    actionEndsAt = 0;
    target = null;
    actionStates.values().stream()
        .filter(state -> !hasEnded(state))
        .forEach(state -> state.put("actionStatus", "FAILED"));
  }

  void setMode(String next) {
    mode = next;
    if (!takesOrders()) {
      dropOrder();
    }
    publishState();
  }

  ObjectNode error(String type, String level) {
    errors.add(JSON.createObjectNode().put("errorType", type).put("errorLevel", level));
    return errors.get(errors.size() - 1);
  }

  void clearErrors() {
    errors.clear();
  }

  /** It forgets all but where it is, and its clock may come up wrong. */
  void reboot(long clockErrorMs) {
    dropOrder();
    Stream.of(actionStates, instantStates, headerIds).forEach(Map::clear);
    errors.clear();
    current = null;
    cancelling = null;
    lastNodeId = knowsOnlyNodes ? lastNodeId : "";
    lastSequence = 0;
    clockError += clockErrorMs;
    driving = false;
  }

  public void advanceTo(long time) {
    double metres = (time - now) / 1000.0;
    now = time;
    boolean held =
        paused
            || emergencyStop
            || !mode.equals("AUTOMATIC")
            || hasError("FATAL")
            || hasError("CRITICAL");
    boolean news = !held && work();
    if (target == null && actionsDue.isEmpty() && !nodes.isEmpty() && released(nodes.peek())) {
      target = position(nodes.peek());
    }
    boolean moves = !held && target != null;
    if (moves) {
      news |= move(metres);
    }
    if (news || moves != driving || now - stateAt >= HEARTBEAT_MS) {
      driving = moves;
      publishState();
    }
  }

  private boolean move(double metres) {
    double left = at.distance(target);
    double gap = target.equals(position(decisionPoint)) ? shortfall : 0;
    double step = Math.min(metres, Math.max(0, left - gap));
    at = left - step < 1e-9 ? target : new LineSegment(at, target).pointAlong(step / left);
    JsonNode next = nodes.peek();
    boolean passes =
        next != null
            && released(next)
            && position(next).equals(target)
            && left - step <= Math.max(gap, deviation(next)) + 1e-9;
    if (passes) {
      edges.poll();
      pass(nodes.remove());
    }
    boolean stops = left - step <= gap + 1e-9;
    target = stops ? null : target;
    if (stops && cancelling != null) {
      cancelling.put("actionStatus", "FINISHED");
      cancelling = null;
    }
    return passes;
  }

  private void pass(JsonNode node) {
    lastNodeId = id(node);
    lastSequence = sequence(node);
    for (JsonNode action : node.get("actions")) {
      actionsDue.add(action);
      actionStates.put(action.get("actionId").asText(), stateOf(action, "WAITING"));
    }
  }

  /** An action named {@code fumble} fails. */
  private boolean work() {
    if (actionsDue.isEmpty() || now < actionEndsAt) {
      return false;
    }
    ObjectNode state = actionStates.get(actionsDue.peek().get("actionId").asText());
    if (actionEndsAt == 0) {
      actionEndsAt = now + ACTION_MS;
      actionsRun.add(((ObjectNode) actionsDue.peek().deepCopy()).put("at", lastNodeId));
      state.put("actionStatus", "RUNNING");
    } else {
      actionEndsAt = 0;
      boolean fails = actionsDue.remove().get("actionType").asText().equals("fumble");
      state
          .put("actionStatus", fails ? "FAILED" : "FINISHED")
          .put(v3 ? "actionResult" : "resultDescription", fails ? "dropped it" : "done");
    }
    return true;
  }

  // What it sends

  public void publishState() {
    stateAt = now;
    ObjectNode state =
        header("state")
            .put("orderId", orderId())
            .put("orderUpdateId", updateId())
            .put("lastNodeId", lastNodeId)
            .put("lastNodeSequenceId", lastSequence)
            .put("driving", driving)
            .put("paused", paused)
            .put("operatingMode", mode);
    ArrayNode nodeStates = state.putArray("nodeStates");
    nodes.forEach(
        node ->
            nodeStates.add(
                ((ObjectNode) node.deepCopy()).retain("nodeId", "sequenceId", "released")));
    ArrayNode edgeStates = state.putArray("edgeStates");
    edges.forEach(
        edge ->
            edgeStates.add(
                ((ObjectNode) edge.deepCopy()).retain("edgeId", "sequenceId", "released")));
    state.putArray("actionStates").addAll(actionStates.values());
    state
        .withArrayProperty(v3 ? "instantActionStates" : "actionStates")
        .addAll(instantStates.values());
    state.putArray("errors").addAll(errors);
    state
        .putObject(v3 ? "powerSupply" : "batteryState")
        .put(v3 ? "stateOfCharge" : "batteryCharge", 80)
        .put("charging", false);
    state
        .putObject("safetyState")
        .put(v3 ? "activeEmergencyStop" : "eStop", emergencyStop ? "MANUAL" : "NONE")
        .put("fieldViolation", false);
    if (knowsOnlyNodes) {
      state.put("distanceSinceLastNode", at.distance(ExampleHall.at(lastNodeId)));
    } else {
      state
          .putObject(v3 ? "mobileRobotPosition" : "agvPosition")
          .put("x", at.x)
          .put("y", at.y)
          .put("theta", 0)
          .put("mapId", mapId)
          .put(v3 ? "localized" : "positionInitialized", localized);
    }
    sender.accept(topic("state"), state.toString());
  }

  private void publishFactsheet() {
    ObjectNode sheet = header("factsheet");
    ObjectNode limits = sheet.putObject("protocolLimits");
    limits.putObject(v3 ? "maximumArrayLengths" : "maxArrayLens").put("order.nodes", maxNodes);
    limits
        .putObject("timing")
        .put(v3 ? "minimumOrderInterval" : "minOrderInterval", orderIntervalSeconds);
    sender.accept(topic("factsheet"), sheet.toString());
  }

  private ObjectNode header(String topic) {
    return JSON.createObjectNode()
        .put("headerId", headerIds.merge(topic, 1L, Long::sum))
        .put("timestamp", Instant.ofEpochMilli(now + clockError).toString())
        .put("version", version)
        .put("manufacturer", MAKER)
        .put("serialNumber", serial);
  }

  // What tests ask

  /** Where it is, and all that it will drive if it hears nothing more. */
  List<Coordinate> base() {
    List<Coordinate> base = new ArrayList<>(List.of(at, target == null ? at : target));
    nodes.stream().filter(ModelVehicle::released).map(ModelVehicle::position).forEach(base::add);
    return base;
  }

  boolean isIdle() {
    return nodes.isEmpty() && edges.isEmpty() && actionsDue.isEmpty() && cancelling == null;
  }

  int instantActionsListed() {
    return instantStates.size();
  }

  String orderId() {
    return current == null ? "" : current.get("orderId").asText();
  }

  private long updateId() {
    return current == null ? 0 : current.get("orderUpdateId").asLong();
  }

  private boolean takesOrders() {
    return mode.equals("AUTOMATIC") || mode.equals("INTERVENED");
  }

  private boolean hasError(String level) {
    return errors.stream().anyMatch(error -> error.get("errorLevel").asText().equals(level));
  }

  private double deviation(JsonNode node) {
    JsonNode allowed = node.at("/nodePosition/allowedDeviationXY" + (v3 ? "/a" : ""));
    return Math.max(ownDeviation, allowed.doubleValue());
  }

  private static ObjectNode stateOf(JsonNode action, String status) {
    return ((ObjectNode) action.deepCopy())
        .retain("actionId", "actionType")
        .put("actionStatus", status);
  }

  private static boolean hasEnded(JsonNode state) {
    return state.get("actionStatus").asText().matches("FINISHED|FAILED");
  }

  private static Coordinate position(JsonNode node) {
    return new Coordinate(
        node.at("/nodePosition/x").asDouble(), node.at("/nodePosition/y").asDouble());
  }

  private static String id(JsonNode node) {
    return node.get("nodeId").asText();
  }

  private static long sequence(JsonNode element) {
    return element.get("sequenceId").asLong();
  }

  private static boolean released(JsonNode element) {
    return element.get("released").asBoolean();
  }
}
