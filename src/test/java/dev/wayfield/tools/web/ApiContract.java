package dev.wayfield.tools.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.Locale;
import java.util.Map;

/**
 * Checks values against an OpenAPI document, with a JSON Schema library that knows nothing of
 * Wayfield.
 */
final class ApiContract {
  private static final String ID = "urn:wayfield:openapi";

  private final JsonNode document;
  private final SchemaRegistry schemas;

  ApiContract(JsonNode served) {
    document = served.deepCopy();
    // The document allows for fields that later releases add. This release must name all of its
    // own.
    close(document.at("/components/schemas"));
    schemas =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemas(Map.of(ID, document.toString())));
  }

  private static void close(JsonNode schemas) {
    schemas.forEach(
        schema -> {
          if (schema.has("properties")) {
            ((ObjectNode) schema).put("additionalProperties", false);
          }
        });
  }

  /** The status and the media type must be listed for the route, and a JSON body must fit. */
  void checkResponse(String method, String path, int status, String contentType, JsonNode body) {
    String response = operation(method, path) + "/responses/" + status;
    if (document.at(response).has("$ref")) {
      response = document.at(response).get("$ref").asText().substring(1);
    }
    String schema = response + "/content/" + escape(contentType.split(";", -1)[0]) + "/schema";
    assertThat(document.at(schema).isObject())
        .as("the document has %s, for %s", schema, body)
        .isTrue();
    check(schema, body);
  }

  void checkRequest(String path, JsonNode body) {
    check(operation("post", path) + "/requestBody/content/application~1json/schema", body);
  }

  void check(String pointer, JsonNode value) {
    assertThat(schemas.getSchema(SchemaLocation.of(ID + "#" + pointer)).validate(value))
        .as("%s", value)
        .isEmpty();
  }

  private static String operation(String method, String path) {
    return "/paths/" + escape(path) + "/" + method.toLowerCase(Locale.ROOT);
  }

  private static String escape(String key) {
    return key.replace("/", "~1");
  }
}
