package dev.wayfield.vda5050.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.vda5050.message.BadMessageException.Kind;
import dev.wayfield.vda5050.message.VehicleState.ActionState;
import dev.wayfield.vda5050.message.VehicleState.Location;
import dev.wayfield.vda5050.message.VehicleState.Mode;
import dev.wayfield.vda5050.message.VehicleState.Problem;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads what vehicles publish. It is strict about the fields that safety rests on, and does not
 * look at the others, since few vehicles keep the schemas in every detail.
 */
public final class MessageParser {
  /** The last levels of the topics that it reads. */
  public static final List<String> TOPICS = List.of("connection", "factsheet", "state");

  public static final int MAX_BYTES = 1 << 20;

  private static final int MAX_NAME = 200;
  private static final int MAX_TEXT = 1_000;
  private static final int MAX_ERRORS = 100;
  private static final double MAX_METRES = 1e8;
  private static final long MAX_COUNTER = 1L << 53;
  private static final double MAX_ORDER_INTERVAL_SECONDS = 60;

  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(64).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private MessageParser() {}

  /** The vehicle that a topic belongs to. */
  public static VehicleAddress addressOf(String topic) throws BadMessageException {
    List<String> levels = List.of(topic.split("/", -1));
    int count = levels.size();
    if (count < 4 || !isName(levels.get(count - 3)) || !isName(levels.get(count - 2))) {
      throw malformed(
          "the manufacturer and the serial number must be 1 to 200 printable characters");
    }
    return new VehicleAddress(
        String.join("/", levels.subList(0, count - 3)),
        levels.get(count - 3),
        levels.get(count - 2));
  }

  private static boolean isName(String level) {
    return !level.isBlank()
        && level.length() <= MAX_NAME
        && level.chars().noneMatch(c -> Character.isISOControl(c) || c == '+' || c == '#');
  }

  public static VehicleMessage parse(String topic, byte[] payload) throws BadMessageException {
    checkSize(payload.length);
    JsonNode json;
    try {
      json = JSON.readTree(payload);
    } catch (IOException | NumberFormatException e) {
      throw malformed("it is not JSON");
    }
    VehicleHeader header = header(json);
    return switch (topic.substring(topic.lastIndexOf('/') + 1)) {
      case "state" -> state(header, json);
      case "connection" ->
          new VehicleMessage.Connection(header, text(json, "connectionState").equals("ONLINE"));
      case "factsheet" -> factsheet(header, json.path("protocolLimits"));
      default -> throw malformed("the bridge reads no such topic");
    };
  }

  public static void checkSize(int bytes) throws BadMessageException {
    if (bytes > MAX_BYTES) {
      throw new BadMessageException(
          Kind.OVERSIZED, "it has " + bytes + " bytes, and the limit is " + MAX_BYTES);
    }
  }

  private static VehicleHeader header(JsonNode json) throws BadMessageException {
    String version = text(json, "version");
    if (!version.matches("[23]\\.\\d{1,3}(\\.\\d{1,3})?")) {
      throw new BadMessageException(Kind.VERSION, "version " + version + " is not 2.x or 3.x");
    }
    return new VehicleHeader(version, text(json, "manufacturer"), text(json, "serialNumber"));
  }

  private static VehicleState state(VehicleHeader header, JsonNode json)
      throws BadMessageException {
    boolean v3 = header.speaks3();
    long next = -1;
    for (JsonNode node : array(json, "nodeStates")) {
      long sequence = counter(node, "sequenceId");
      next = next < 0 ? sequence : Math.min(next, sequence);
    }
    JsonNode safety = json.path("safetyState");
    List<ActionState> actions = actions(array(json, "actionStates"));
    if (v3) {
      actions.addAll(actions(array(json, "instantActionStates")));
    }
    return new VehicleState(
        header,
        counter(json, "headerId"),
        time(json.path("timestamp").asText()),
        text(json, "orderId"),
        counter(json, "orderUpdateId"),
        text(json, "lastNodeId"),
        counter(json, "lastNodeSequenceId"),
        next,
        !array(json, "edgeStates").isEmpty() || next >= 0,
        location(json.path(v3 ? "mobileRobotPosition" : "agvPosition"), v3),
        json.path("distanceSinceLastNode").doubleValue(),
        flag(json, "driving"),
        json.hasNonNull("paused") && flag(json, "paused"),
        !text(safety, v3 ? "activeEmergencyStop" : "eStop").equals("NONE")
            || flag(safety, "fieldViolation"),
        switch (text(json, "operatingMode")) {
          case "AUTOMATIC", "SEMIAUTOMATIC" -> Mode.AUTOMATIC;
          case "INTERVENED" -> Mode.INTERVENED;
          case "STARTUP" -> Mode.STARTUP;
          default -> Mode.MANUAL;
        },
        actions,
        errors(array(json, "errors")));
  }

  private static @Nullable Location location(JsonNode json, boolean v3) throws BadMessageException {
    if (json.isMissingNode() || json.isNull()) {
      return null;
    }
    return flag(json, v3 ? "localized" : "positionInitialized")
        ? new Location(metres(json, "x"), metres(json, "y"), text(json, "mapId"), true)
        : new Location(0, 0, "", false);
  }

  private static List<ActionState> actions(JsonNode array) throws BadMessageException {
    List<ActionState> actions = new ArrayList<>();
    for (JsonNode action : array) {
      String result =
          remark(action, action.has("actionResult") ? "actionResult" : "resultDescription");
      actions.add(
          new ActionState(
              text(action, "actionId"),
              remark(action, "actionType"),
              text(action, "actionStatus"),
              result.isEmpty() ? null : result));
    }
    return actions;
  }

  /** Warnings pile up on some vehicles, so of those only the latest are kept. */
  private static List<Problem> errors(JsonNode array) throws BadMessageException {
    List<Problem> errors = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      JsonNode error = array.get(i);
      String level = text(error, "errorLevel");
      if (i >= array.size() - MAX_ERRORS || !level.equals("WARNING")) {
        Map<String, String> references = new HashMap<>();
        for (JsonNode reference : error.path("errorReferences")) {
          references.put(remark(reference, "referenceKey"), remark(reference, "referenceValue"));
        }
        errors.add(
            new Problem(
                text(error, "errorType"), level, remark(error, "errorDescription"), references));
      }
    }
    return errors;
  }

  /** A limit that is absent or 0 is none. */
  private static VehicleMessage factsheet(VehicleHeader header, JsonNode limits) {
    boolean v3 = header.speaks3();
    JsonNode lengths = limits.path(v3 ? "maximumArrayLengths" : "maxArrayLens");
    int nodes = lengths.path("order.nodes").asInt();
    int edges = lengths.path("order.edges").asInt();
    long most =
        Math.min(nodes > 0 ? nodes : Integer.MAX_VALUE, edges > 0 ? edges + 1L : Integer.MAX_VALUE);
    double seconds =
        limits.path("timing").path(v3 ? "minimumOrderInterval" : "minOrderInterval").asDouble();
    return new VehicleMessage.Factsheet(
        header,
        (int) Math.max(2, most),
        seconds > 0 ? (long) Math.ceil(1000 * Math.min(seconds, MAX_ORDER_INTERVAL_SECONDS)) : 0);
  }

  private static long time(String timestamp) {
    try {
      return OffsetDateTime.parse(timestamp).toInstant().toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      return 0;
    }
  }

  private static String text(JsonNode owner, String field) throws BadMessageException {
    JsonNode value = owner.path(field);
    require(
        value.isTextual() && value.asText().length() <= MAX_TEXT,
        field,
        "text of up to 1,000 characters");
    return value.asText();
  }

  /** Text that may be absent, or of any length. */
  private static String remark(JsonNode owner, String field) {
    return StringUtils.abbreviate(owner.path(field).asText(""), MAX_TEXT);
  }

  private static long counter(JsonNode owner, String field) throws BadMessageException {
    JsonNode value = owner.path(field);
    double number = value.asDouble();
    require(
        value.isNumber() && number >= 0 && number < MAX_COUNTER && number == Math.rint(number),
        field,
        "a whole number from 0");
    return value.asLong();
  }

  private static double metres(JsonNode owner, String field) throws BadMessageException {
    JsonNode value = owner.path(field);
    require(value.isNumber() && Math.abs(value.asDouble()) <= MAX_METRES, field, "in metres");
    return value.asDouble();
  }

  private static boolean flag(JsonNode owner, String field) throws BadMessageException {
    require(owner.path(field).isBoolean(), field, "true or false");
    return owner.path(field).asBoolean();
  }

  private static JsonNode array(JsonNode owner, String field) throws BadMessageException {
    require(owner.path(field).isArray(), field, "an array");
    return owner.path(field);
  }

  private static void require(boolean holds, String field, String what) throws BadMessageException {
    if (!holds) {
      throw malformed(field + " must be " + what);
    }
  }

  private static BadMessageException malformed(String reason) {
    return new BadMessageException(Kind.MALFORMED, reason);
  }
}
