package dev.wayfield.tools.web.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The API's description: {@code openapi.yaml}, with the fields of the events from their Avro
 * schemas.
 */
final class OpenApiDocument {
  private static final ObjectNode DOCUMENT = build();

  private OpenApiDocument() {}

  static JsonNode get() {
    return DOCUMENT;
  }

  private static ObjectNode build() {
    try (InputStream in = OpenApiDocument.class.getResourceAsStream("openapi.yaml")) {
      ObjectNode document = new YAMLMapper().readValue(requireNonNull(in), ObjectNode.class);
      var schemas = new AvroJsonSchemas(document.withObject("/components/schemas"));
      List.of(
              MapChange.getClassSchema(),
              AgentPosition.getClassSchema(),
              RouteRequest.getClassSchema(),
              Query.getClassSchema(),
              NextStep.getClassSchema(),
              FullPath.getClassSchema(),
              QueryAnswer.getClassSchema(),
              MapStatus.getClassSchema(),
              DeadLetter.getClassSchema())
          .forEach(schemas::add);
      return document;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
