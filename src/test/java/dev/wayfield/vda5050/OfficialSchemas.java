package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.wayfield.SharedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/**
 * Checks messages against the standard's JSON schemas, which are among the sample data. Without
 * that nothing is checked, and {@code MessagesTest} says so by skipping.
 */
public final class OfficialSchemas {
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          builder ->
              builder.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
  private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();
  private static final boolean PRESENT = SharedData.isPresent();

  private OfficialSchemas() {}

  /** The schema is that of the topic's last level. */
  public static void check(String version, String topic, String json) {
    if (PRESENT) {
      String name = version + "/" + StringUtils.substringAfterLast("/" + topic, "/") + ".schema";
      assertThat(
              SCHEMAS.computeIfAbsent(name, OfficialSchemas::load).validate(json, InputFormat.JSON))
          .as("the faults by %s of %s", name, json)
          .isEmpty();
    }
  }

  private static Schema load(String name) {
    try {
      return REGISTRY.getSchema(
          Files.readString(SharedData.path("vda5050/" + name)), InputFormat.JSON);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
