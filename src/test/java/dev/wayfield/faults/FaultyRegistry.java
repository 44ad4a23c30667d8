package dev.wayfield.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.UUID;

/** A schema registry in this JVM, which can stop, lose its schemas, and get them back. */
final class FaultyRegistry implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final String url;
  private DevelopmentRegistry server;

  FaultyRegistry(Path file) throws IOException {
    this.file = file;
    server = DevelopmentRegistry.start(0, file);
    url = server.url();
  }

  String url() {
    return url;
  }

  void start() throws IOException {
    server = DevelopmentRegistry.start(URI.create(url).getPort(), file);
  }

  /**
   * Restarts with no subjects, and returns what it had. New schemas get ids that were never used,
   * so an old record is unreadable, where a reused id could make it readable by luck.
   */
  JsonNode loseSchemas() throws IOException {
    close();
    JsonNode backup = JSON.readTree(file.toFile());
    int highestId = backup.findValues("id").stream().mapToInt(JsonNode::asInt).max().orElseThrow();
    ObjectNode emptied = backup.deepCopy();
    emptied
        .putArray("versions")
        .addObject()
        .put("subject", "unrelated")
        .put("version", 1)
        .put("id", highestId + 1)
        .put("guid", UUID.randomUUID().toString())
        .put("schema", "\"string\"");
    JSON.writeValue(file.toFile(), emptied);
    start();
    return backup;
  }

  /** Makes the lost ids known again, so that the old answers can be recorded. */
  void restore(JsonNode backup) throws IOException {
    close();
    var merged = (ObjectNode) JSON.readTree(file.toFile());
    for (JsonNode version : backup.required("versions")) {
      merged.withArray("versions").add(((ObjectNode) version).put("subject", "restored"));
    }
    JSON.writeValue(file.toFile(), merged);
    start();
  }

  @Override
  public void close() {
    server.close();
  }
}
