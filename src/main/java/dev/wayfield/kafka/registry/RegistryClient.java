package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.wayfield.kafka.registry.RegistryHttp.Reply;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/**
 * The calls that Wayfield makes to a schema registry. It caches no schemas, needs no closing, and
 * is thread-safe. Any call may throw {@link RegistryUnavailableException}.
 */
public final class RegistryClient {
  private static final Set<Integer> REFUSAL_STATUSES = Set.of(404, 409, 422);

  private final RegistryServers servers;
  private final SchemaMisses misses = new SchemaMisses();
  private final boolean autoRegisters;
  private final boolean usesLatest;
  private final boolean normalizes;

  /**
   * Reads Confluent's settings, of which {@code schema.registry.url} is needed. Makes no call.
   *
   * @throws ConfigException if a setting is malformed or not supported
   */
  public RegistryClient(Map<String, ?> settings) {
    var parsed = new RegistrySettings(settings);
    UnsupportedSettings.check(parsed);
    servers = new RegistryServers(parsed);
    autoRegisters = parsed.flag("auto.register.schemas", true);
    usesLatest = parsed.flag("use.latest.version", false);
    normalizes = parsed.flag("normalize.schemas", false);
  }

  /** The nodes' URLs, without credentials. */
  public String urls() {
    return servers.urls();
  }

  /** Throws unless a registry answers and accepts our credentials. */
  public void checkReachable() {
    Reply reply = servers.get("/config");
    // An account may use its subjects and yet be barred from the global settings.
    if (reply.status() != 403 && !(reply.isOk() && reply.body().isObject())) {
      throw unexpected(reply);
    }
  }

  /**
   * The id to write {@code schema} with. As the settings say, it is registered or only looked up.
   *
   * @throws SchemaRefusedException if the subject lacks it or will not take it
   */
  int idForWriting(String subject, Schema schema) {
    String path = "/subjects/" + encode(subject);
    String query = "?normalize=" + normalizes;
    String body = asBody(schema);
    if (autoRegisters) {
      return idIn(servers.post(path + "/versions" + query, body), subject);
    }
    if (!usesLatest) {
      return idIn(servers.post(path + query + "&deleted=false", body), subject);
    }
    Reply latest = servers.get(path + "/versions/latest");
    int id = idIn(latest, subject);
    Schema registered = new Schema.Parser().parse(latest.body().path("schema").asText());
    if (!SchemaNormalization.toParsingForm(registered)
        .equals(SchemaNormalization.toParsingForm(schema))) {
      throw new SchemaRefusedException(
          "The latest schema of %s has other fields than this release writes; turn off use.latest.version."
              .formatted(subject));
    }
    return id;
  }

  /** Finds out whether {@code schema} is registered or could be. It registers nothing. */
  public SchemaStatus schemaStatus(String subject, Schema schema) {
    try {
      if (!autoRegisters) {
        idForWriting(subject, schema);
        return SchemaStatus.REGISTERED;
      }
    } catch (SchemaRefusedException e) {
      return SchemaStatus.MISSING;
    }
    String path = "/subjects/" + encode(subject);
    if (bodyIfFound(servers.post(path + "?normalize=" + normalizes, asBody(schema))).isPresent()) {
      return SchemaStatus.REGISTERED;
    }
    boolean compatible =
        versionsToTest(subject).stream()
            .map(
                versions ->
                    bodyIfFound(servers.post("/compatibility" + path + versions, asBody(schema))))
            .flatMap(Optional::stream)
            .allMatch(verdict -> verdict.path("is_compatible").asBoolean());
    return compatible ? SchemaStatus.NEW : SchemaStatus.INCOMPATIBLE;
  }

  /** The paths of the versions that registration would test a new schema against. */
  private List<String> versionsToTest(String subject) {
    Optional<String> level = compatibility(subject);
    if (level.isEmpty()) {
      // This call leaves the choice to the registry, but old ones lack it.
      return List.of("/versions", "/versions/latest");
    }
    if (!level.get().endsWith("_TRANSITIVE")) {
      return List.of("/versions/latest");
    }
    List<String> paths = new ArrayList<>();
    bodyIfFound(servers.get("/subjects/" + encode(subject) + "/versions"))
        .ifPresent(numbers -> numbers.forEach(number -> paths.add("/versions/" + number.asInt())));
    return paths;
  }

  /** Whether a subject has a schema, or would accept it. */
  public enum SchemaStatus {
    REGISTERED,
    /** The first write will register it. */
    NEW,
    /** The subject's compatibility rule keeps it out. */
    INCOMPATIBLE,
    /** It is not there, and the settings forbid registering it. */
    MISSING
  }

  /** The subject's compatibility level, such as {@code BACKWARD}, if we are allowed to read it. */
  public Optional<String> compatibility(String subject) {
    return Stream.of("/config/" + encode(subject), "/config")
        .map(servers::get)
        .takeWhile(reply -> !reply.isAccessDenied())
        .filter(Reply::isOk)
        .findFirst()
        .map(reply -> reply.body().path("compatibilityLevel").asText());
  }

  /** How far the registry's clock is ahead of ours, to about a second, if it tells the time. */
  public Optional<Duration> clockLead() {
    long dateMs = servers.get("/config").dateMs();
    return dateMs == 0
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(dateMs - System.currentTimeMillis()));
  }

  /** Deletes a subject for good, if it is there. */
  public void deleteSubject(String subject) {
    // A registry deletes for good only what it has first marked as deleted.
    for (String query : List.of("", "?permanent=true")) {
      Reply reply = servers.call("DELETE", "/subjects/" + encode(subject) + query, null);
      if (!reply.isOk() && !reply.isNotFound()) {
        throw unexpected(reply);
      }
    }
  }

  private Optional<JsonNode> bodyIfFound(Reply reply) {
    if (!reply.isOk() && !reply.isNotFound()) {
      throw unexpected(reply);
    }
    return reply.isOk() ? Optional.of(reply.body()) : Optional.empty();
  }

  private static String asBody(Schema schema) {
    return JsonNodeFactory.instance.objectNode().put("schema", schema.toString()).toString();
  }

  private int idIn(Reply reply, String subject) {
    if (reply.isOk() && reply.body().path("id").isInt()) {
      return reply.body().path("id").intValue();
    }
    if (REFUSAL_STATUSES.contains(reply.status()) && isFromRegistry(reply)) {
      throw new SchemaRefusedException(
          "The schema registry gives no id for our schema of %s (%s)."
              .formatted(subject, reply.describe()));
    }
    throw unexpected(reply);
  }

  /**
   * The schema that a record names.
   *
   * @throws UnreadableRecordException if the registry has no such Avro schema
   */
  Schema schema(SchemaId id, @Nullable String subject) {
    misses.checkNotRecent(id, System.currentTimeMillis());
    String query =
        subject != null && id instanceof SchemaId.Serial ? "?subject=" + encode(subject) : "";
    Reply reply = servers.get(id.path() + query);
    if (reply.isNotFound() && isFromRegistry(reply)) {
      throw misses.add(id, System.currentTimeMillis());
    }
    JsonNode text = reply.body().path("schema");
    if (!reply.isOk() || !text.isTextual()) {
      throw unexpected(reply);
    }
    String type = reply.body().path("schemaType").asText("AVRO");
    if (!type.equals("AVRO")) {
      throw new UnreadableRecordException(id + " is " + type + ", not Avro");
    }
    try {
      // A writer's defaults play no part in reading, and old registries let bad ones in.
      return new Schema.Parser().setValidateDefaults(false).parse(text.textValue());
    } catch (RuntimeException e) {
      throw new UnreadableRecordException(
          id + " is not a self-contained Avro schema: " + e.getMessage(), e);
    }
  }

  /**
   * A proxy may answer 404 while the registry behind it is down, which is no fault of the record.
   */
  private boolean isFromRegistry(Reply reply) {
    return reply.body().path("error_code").asInt() > 999 || servers.get("/config").isOk();
  }

  private RegistryUnavailableException unexpected(Reply reply) {
    String what =
        reply.isAccessDenied()
            ? "refuses our credentials (%s); check the basic.auth or bearer.auth settings"
            : "does not answer as a registry would (%s); check the URL and its path";
    return servers.unavailable(what.formatted(reply.describe()), null);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
