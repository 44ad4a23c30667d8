package dev.wayfield.vda5050;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.wayfield.events.text.Spelling;
import dev.wayfield.vda5050.vehicle.VehicleRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The bridge's config file, in YAML or JSON.
 *
 * @param topics what stands before the manufacturer in the vehicles' topics
 */
public record VehiclesFile(List<String> topics, List<VehicleRule> rules) {
  private static final List<String> DEFAULT_TOPICS = List.of("uagv/v2", "vda5050/v3");
  private static final double DEFAULT_TOLERANCE = 0.1;
  private static final double DEFAULT_MAX_OFFSET = 0.5;
  private static final int MAX_METRES = 100;
  private static final int MAX_LENGTH = 200;
  private static final List<String> RULE_KEYS =
      List.of(
          "manufacturer", "serial", "agent", "map", "profile", "tolerance", "maxOffset", "curve");

  /** Throws {@link IllegalArgumentException} with the file's name if it is wrong. */
  public static VehiclesFile read(Path file) throws IOException {
    try {
      var yaml = YAMLMapper.builder().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).build();
      return of(yaml.readTree(Files.readAllBytes(file)));
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new IllegalArgumentException(
          file
              + line
              + ": this is not YAML, or a key is repeated; put quotes round a value that starts with * or {",
          e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  private static VehiclesFile of(JsonNode json) {
    checkKeys(json, List.of("topics", "vehicles"));
    List<String> topics = new ArrayList<>(json.has("topics") ? List.of() : DEFAULT_TOPICS);
    for (JsonNode topic : json.path("topics")) {
      require(
          topic.isTextual() && topic.asText().matches("[^/+#\\p{Cntrl}]+(/[^/+#\\p{Cntrl}]+)*"),
          "each of the topics must be a prefix such as uagv/v2, with no + or #");
      topics.add(topic.asText());
    }
    require(!topics.isEmpty(), "topics must be a list of prefixes, such as [uagv/v2]");
    JsonNode vehicles = json.path("vehicles");
    require(vehicles.isArray() && !vehicles.isEmpty(), "vehicles must list at least one rule");
    return new VehiclesFile(
        topics.stream().distinct().toList(),
        vehicles.valueStream().map(VehiclesFile::rule).toList());
  }

  private static VehicleRule rule(JsonNode json) {
    checkKeys(json, RULE_KEYS);
    double tolerance = metres(json, "tolerance", DEFAULT_TOLERANCE);
    double maxOffset = metres(json, "maxOffset", Math.max(DEFAULT_MAX_OFFSET, 2 * tolerance));
    require(tolerance > 0, "tolerance must be over 0");
    require(maxOffset >= tolerance, "maxOffset must not be below tolerance");
    String agent = text(json, "agent", "{manufacturer}.{serial}");
    require(
        agent.matches("([^{}]|\\{(manufacturer|serial)})+")
            && StringUtils.countMatches(agent, '{') <= 2,
        "agent may have {manufacturer} and {serial}, and no other braces");
    return new VehicleRule(
        text(json, "manufacturer", "*"),
        text(json, "serial", "*"),
        agent,
        text(json, "map", ""),
        text(json, "profile", ""),
        tolerance,
        maxOffset,
        json.has("curve") ? metres(json, "curve", 0) : null);
  }

  private static void checkKeys(JsonNode json, List<String> known) {
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      require(
          known.contains(field.getKey()),
          "there is no key '"
              + Spelling.excerpt(field.getKey())
              + "'"
              + Spelling.hint(field.getKey(), known));
    }
  }

  /** YAML would read the serial number 007 as 7, so a number is refused. */
  private static String text(JsonNode rule, String key, String fallback) {
    require(rule.has(key) || !fallback.isEmpty(), "each rule of vehicles needs a " + key);
    String text = rule.has(key) ? rule.path(key).textValue() : fallback;
    require(
        StringUtils.isNotBlank(text) && text.length() <= MAX_LENGTH,
        key + " must be text of up to " + MAX_LENGTH + " characters; put quotes round a number");
    return text;
  }

  private static double metres(JsonNode rule, String key, double fallback) {
    double metres = rule.has(key) ? rule.path(key).doubleValue() : fallback;
    require(
        (!rule.has(key) || rule.path(key).isNumber()) && metres >= 0 && metres <= MAX_METRES,
        key + " must be a number of metres, up to " + MAX_METRES);
    return metres;
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalArgumentException(fault);
    }
  }
}
