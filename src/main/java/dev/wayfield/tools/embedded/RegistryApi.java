package dev.wayfield.tools.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.tools.embedded.SchemaStore.Version;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** The part of the Schema Registry REST protocol that serializers and their users call. */
final class RegistryApi {
  @FunctionalInterface
  private interface Handler {
    /** The reply, to be written as JSON. The path's groups hold what its stars matched. */
    Object reply(Matcher path, JsonNode body) throws IOException;
  }

  private record Route(Pattern pattern, Handler handler) {}

  private final SchemaStore store;
  private final List<Route> routes;

  RegistryApi(SchemaStore store) {
    this.store = store;
    routes =
        List.of(
            on("GET /", (path, body) -> Map.of()),
            on("GET /associations/resources/*/*", (path, body) -> List.of()),
            on("GET /schemas/types", (path, body) -> List.of("AVRO")),
            on(
                "GET /schemas/ids/*",
                (path, body) -> schema(v -> path.group(1).equals("" + v.id()))),
            on(
                "GET /schemas/guids/*",
                (path, body) -> schema(v -> v.guid().equalsIgnoreCase(path.group(1)))),
            on("GET /subjects", (path, body) -> subjects()),
            on("GET /subjects/*/versions", (path, body) -> versionNumbers(path.group(1))),
            on("GET /subjects/*/versions/*", (path, body) -> version(path)),
            on(
                "POST /subjects/*/versions",
                (path, body) -> store.register(path.group(1), parse(body))),
            on("DELETE /subjects/*", (path, body) -> delete(path.group(1))),
            on("POST /subjects/*", (path, body) -> lookUp(path.group(1), parse(body))),
            on(
                "POST /compatibility/subjects/*/versions",
                (path, body) ->
                    testCompatibility(path.group(1), body, store.versions(path.group(1)))),
            on(
                "POST /compatibility/subjects/*/versions/*",
                (path, body) -> testCompatibility(path.group(1), body, List.of(version(path)))),
            on("GET /config", (path, body) -> level(SchemaStore.EVERY_SUBJECT)),
            on("GET /config/*", (path, body) -> level(path.group(1))),
            on("PUT /config", (path, body) -> setLevel(SchemaStore.EVERY_SUBJECT, body)),
            on("PUT /config/*", (path, body) -> setLevel(path.group(1), body)));
  }

  private static Route on(String template, Handler handler) {
    return new Route(Pattern.compile(template.replace("*", "([^/]+)") + "/?"), handler);
  }

  Object reply(String method, String path, JsonNode body) throws IOException {
    for (Route route : routes) {
      Matcher matcher = route.pattern().matcher(method + " " + path);
      if (matcher.matches()) {
        return route.handler().reply(matcher, body);
      }
    }
    throw new RestError(404, "The development registry does not serve " + method + " " + path);
  }

  private Map<String, String> schema(Predicate<Version> wanted) {
    Version found =
        store.all().stream().filter(wanted).findFirst().orElseThrow(RegistryApi::noSchema);
    return Map.of("schema", found.schema(), "guid", found.guid());
  }

  private List<String> subjects() {
    return store.all().stream()
        .map(Version::subject)
        .filter(subject -> !subject.equals(SchemaStore.DELETED))
        .distinct()
        .sorted()
        .toList();
  }

  private List<Integer> versionNumbers(String subject) {
    return versions(subject).stream().map(Version::version).toList();
  }

  private List<Integer> delete(String subject) throws IOException {
    List<Integer> deleted = versionNumbers(subject);
    store.delete(subject);
    return deleted;
  }

  private List<Version> versions(String subject) {
    List<Version> versions = store.versions(subject);
    if (versions.isEmpty()) {
      throw noSubject(subject);
    }
    return versions;
  }

  private Version version(Matcher path) {
    String wanted = path.group(2);
    boolean latest = wanted.equals("latest") || wanted.equals("-1");
    if (!latest && !wanted.matches("[1-9][0-9]{0,8}")) {
      throw new RestError(RestError.INVALID_VERSION, "A version is 'latest' or a number from 1.");
    }
    List<Version> versions = versions(path.group(1));
    int number = latest ? versions.size() : Integer.parseInt(wanted);
    if (number > versions.size()) {
      throw new RestError(RestError.VERSION_NOT_FOUND, "Version " + number + " not found.");
    }
    return versions.get(number - 1);
  }

  private Version lookUp(String subject, Schema schema) {
    return store
        .find(subject, schema)
        .orElseThrow(() -> store.versions(subject).isEmpty() ? noSubject(subject) : noSchema());
  }

  private Map<String, Object> testCompatibility(
      String subject, JsonNode body, List<Version> against) {
    List<String> incompatibilities = store.incompatibilities(subject, parse(body), against);
    return Map.of("is_compatible", incompatibilities.isEmpty(), "messages", incompatibilities);
  }

  private Map<String, Compatibility> level(String subject) {
    return Map.of("compatibilityLevel", store.level(subject));
  }

  private Map<String, Compatibility> setLevel(String subject, JsonNode body) throws IOException {
    String name = body.path("compatibility").asText().toUpperCase(Locale.ROOT);
    for (Compatibility level : Compatibility.values()) {
      if (level.name().equals(name)) {
        store.setLevel(subject, level);
        return Map.of("compatibility", level);
      }
    }
    throw new RestError(
        RestError.INVALID_LEVEL,
        "The compatibility must be one of " + Arrays.toString(Compatibility.values()));
  }

  private static Schema parse(JsonNode body) {
    if (!body.path("schemaType").asText("AVRO").equals("AVRO")
        || !body.path("references").isEmpty()) {
      throw new RestError(
          RestError.INVALID_SCHEMA, "The development registry takes only self-contained Avro.");
    }
    try {
      return new Schema.Parser().parse(body.path("schema").asText());
    } catch (RuntimeException e) {
      throw new RestError(RestError.INVALID_SCHEMA, "Invalid schema: " + e.getMessage());
    }
  }

  private static RestError noSubject(String subject) {
    return new RestError(RestError.SUBJECT_NOT_FOUND, "Subject '" + subject + "' not found.");
  }

  private static RestError noSchema() {
    return new RestError(RestError.SCHEMA_NOT_FOUND, "Schema not found.");
  }
}
