package dev.wayfield.tools.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.avro.Schema;

/** The development registry's subjects and schemas, kept in one file. Not thread-safe. */
final class SchemaStore {
  /** The name under which the level for all subjects is kept. */
  static final String EVERY_SUBJECT = "";

  /** Holds the versions of deleted subjects, so that their ids are never reused. */
  static final String DELETED = "/deleted";

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** One version of a subject, with the field names of the REST protocol. */
  record Version(String subject, int version, int id, String guid, String schema) {}

  record Contents(List<Version> versions, Map<String, Compatibility> rules) {}

  private final Path file;
  private Contents contents = new Contents(List.of(), Map.of());

  SchemaStore(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      try {
        contents = JSON.readValue(file.toFile(), Contents.class);
      } catch (JsonProcessingException e) {
        throw new StartException(
            file
                + " is damaged, and without it no stored record can be read; restore it or use a new data folder.",
            e);
      }
    }
  }

  List<Version> all() {
    return contents.versions();
  }

  /** Oldest first. */
  List<Version> versions(String subject) {
    return all().stream().filter(version -> version.subject().equals(subject)).toList();
  }

  Optional<Version> find(String subject, Schema schema) {
    return withText(versions(subject), schema.toString());
  }

  // Schema.equals ignores docs, but to a registry a new doc is a new schema.
  private static Optional<Version> withText(List<Version> versions, String text) {
    return versions.stream().filter(version -> version.schema().equals(text)).findFirst();
  }

  Version register(String subject, Schema schema) throws IOException {
    Optional<Version> known = find(subject, schema);
    if (known.isPresent()) {
      return known.get();
    }
    List<Version> earlier = versions(subject);
    List<String> incompatibilities = incompatibilities(subject, schema, earlier);
    if (!incompatibilities.isEmpty()) {
      throw new RestError(
          RestError.INCOMPATIBLE,
          "The schema is not %s compatible with subject '%s': %s"
              .formatted(level(subject), subject, String.join("; ", incompatibilities)));
    }
    String text = schema.toString();
    int unusedId = all().stream().mapToInt(Version::id).max().orElse(0) + 1;
    int id = withText(all(), text).map(Version::id).orElse(unusedId);
    var added = new Version(subject, earlier.size() + 1, id, guid(text), text);
    List<Version> versions = new ArrayList<>(all());
    versions.add(added);
    save(new Contents(versions, contents.rules()));
    return added;
  }

  void delete(String subject) throws IOException {
    List<Version> versions = new ArrayList<>(all());
    versions.replaceAll(
        old ->
            old.subject().equals(subject)
                ? new Version(DELETED, old.version(), old.id(), old.guid(), old.schema())
                : old);
    save(new Contents(versions, contents.rules()));
  }

  List<String> incompatibilities(String subject, Schema candidate, List<Version> against) {
    List<Schema> schemas =
        against.stream().map(version -> new Schema.Parser().parse(version.schema())).toList();
    return level(subject).incompatibilities(candidate, schemas);
  }

  Compatibility level(String subject) {
    Map<String, Compatibility> rules = contents.rules();
    return rules.getOrDefault(subject, rules.getOrDefault(EVERY_SUBJECT, Compatibility.BACKWARD));
  }

  void setLevel(String subject, Compatibility level) throws IOException {
    Map<String, Compatibility> rules = new TreeMap<>(contents.rules());
    rules.put(subject, level);
    save(new Contents(all(), rules));
  }

  /** Writes an id to disk before it is handed out. A crash leaves the old file or the new one. */
  private void save(Contents next) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.write(draft, JSON.writeValueAsBytes(next), CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
    Files.move(draft, file, ATOMIC_MOVE);
    contents = next;
  }

  private static String guid(String text) {
    try {
      ByteBuffer md5 =
          ByteBuffer.wrap(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
      return new UUID(md5.getLong(), md5.getLong()).toString();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has MD5", e);
    }
  }
}
