package dev.wayfield.vda5050.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.wayfield.events.ActionParameter;
import dev.wayfield.vda5050.message.VehicleOrder.OrderAction;
import dev.wayfield.vda5050.message.VehicleOrder.OrderEdge;
import dev.wayfield.vda5050.message.VehicleOrder.OrderNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/**
 * Writes a message in one vehicle's version. The schemas first published for 2.0 spelt two names
 * otherwise than its text, and vehicles exist for either, so 2.0 gets both spellings.
 *
 * @param headerId counts the messages of the topic
 * @param time in epoch milliseconds
 */
public record MessageWriter(VehicleHeader vehicle, long headerId, long time) {
  public static final String STATE_REQUEST = "stateRequest";
  public static final String FACTSHEET_REQUEST = "factsheetRequest";
  public static final String CANCEL_ORDER = "cancelOrder";
  public static final String CLEAR_INSTANT_ACTIONS = "clearInstantActions";

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** From 3.0 on, a vehicle lists instant actions until it is told to clear them. */
  public static boolean keepsInstantActions(VehicleHeader vehicle) {
    return vehicle.speaks3();
  }

  /**
   * The JSON text of {@code actionParameters}.
   *
   * @throws IllegalArgumentException if a value is not the JSON that it claims to be
   */
  public static String parameters(List<ActionParameter> parameters) {
    ArrayNode array = JSON.createArrayNode();
    for (ActionParameter parameter : parameters) {
      ObjectNode pair = array.addObject().put("key", parameter.getKey());
      pair.set(
          "value", parameter.getJson() ? jsonOf(parameter) : pair.textNode(parameter.getValue()));
    }
    return array.toString();
  }

  private static JsonNode jsonOf(ActionParameter parameter) {
    String fault = "the value of " + parameter.getKey() + " must be JSON, and not null";
    try {
      JsonNode value = JSON.readTree(parameter.getValue());
      if (value.isNull() || value.isMissingNode()) {
        throw new IllegalArgumentException(fault);
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(fault, e);
    }
  }

  public byte[] order(VehicleOrder order) {
    ObjectNode json = header().put("orderId", order.id()).put("orderUpdateId", order.update());
    ArrayNode nodes = json.putArray("nodes");
    order.nodes().forEach(node -> write(node, nodes.addObject()));
    ArrayNode edges = json.putArray("edges");
    for (int i = 0; i < order.edges().size(); i++) {
      write(
          order.edges().get(i), order.nodes().get(i), order.nodes().get(i + 1), edges.addObject());
    }
    return json.toString().getBytes(UTF_8);
  }

  public byte[] instantAction(String id, String type) {
    ObjectNode json = header();
    ArrayNode actions = json.putArray("actions");
    // A blocking action would wait for those that it is to cancel, or stop the vehicle.
    actions.addObject().put("actionId", id).put("actionType", type).put("blockingType", "NONE");
    if (vehicle.speaks20()) {
      json.set("instantActions", actions);
    }
    return json.toString().getBytes(UTF_8);
  }

  private ObjectNode header() {
    return JSON.createObjectNode()
        .put("headerId", headerId)
        .put("timestamp", TIMESTAMP.format(Instant.ofEpochMilli(time)))
        .put("version", vehicle.version())
        .put("manufacturer", vehicle.manufacturer())
        .put("serialNumber", vehicle.serialNumber());
  }

  private void write(OrderNode node, ObjectNode json) {
    json.put("nodeId", node.id())
        .put("sequenceId", node.sequence())
        .put("released", node.released());
    ObjectNode position =
        json.putObject("nodePosition")
            .put("x", node.x())
            .put("y", node.y())
            .put("mapId", node.mapId());
    if (vehicle.speaks3()) {
      position
          .putObject("allowedDeviationXY")
          .put("a", node.deviation())
          .put("b", node.deviation())
          .put("theta", 0.0);
    } else {
      position.put("allowedDeviationXY", node.deviation());
    }
    if (vehicle.speaks20()) {
      position.put("allowedDeviationXy", node.deviation());
    }
    ArrayNode actions = json.putArray("actions");
    for (OrderAction action : node.actions()) {
      actions
          .addObject()
          .put("actionId", action.id())
          .put("actionType", action.type())
          .put("blockingType", action.blocking())
          .putRawValue("actionParameters", new RawValue(action.parameters()));
    }
  }

  private void write(OrderEdge edge, OrderNode start, OrderNode end, ObjectNode json) {
    json.put("edgeId", edge.id())
        .put("sequenceId", start.sequence() + 1)
        .put("released", end.released());
    if (!vehicle.speaks3()) {
      json.put("startNodeId", start.id()).put("endNodeId", end.id());
    }
    if (edge.maxSpeed() != null) {
      json.put(vehicle.speaks3() ? "maximumSpeed" : "maxSpeed", edge.maxSpeed());
    }
    json.putArray("actions");
  }
}
