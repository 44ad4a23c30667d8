package dev.wayfield.events.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.RouteRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.junit.jupiter.api.Test;

/** Holds the frozen schemas of each format against today's classes. */
class StoredFormatTest {
  private static final Path FOLDER = Path.of("src/main/resources/dev/wayfield/events/internal");

  /** The records that are stored or sent on their own. All others lie within these. */
  private static final List<EventRecord> ROOTS =
      List.of(
          new MapDefinition(),
          new MapChange(),
          new AgentPosition(),
          new RouteRequest(),
          new MapChanged(),
          new Settings(),
          new JournalEntry(),
          new Relayed(),
          new CheckpointPiece(),
          new IntakeAgent(),
          new IntakeWait(),
          new KeeperTimer(),
          new KeeperUpload(),
          new StoredEdit(),
          new StoredProfiles(),
          new StoredFleet(),
          new StoredMember(),
          new StoredQuery(),
          new StoredQueryProgress(),
          new StoredTable(),
          new StoredOrder(),
          new StoredHierarchy(),
          new StoredProgress());

  @Test
  void theCurrentFormatHasTodaysSchemas() throws IOException {
    String name = StoredFormat.resourceName(StoredFormat.CURRENT);
    Path found = Path.of("target", name);
    Schema today = Schema.createUnion(ROOTS.stream().map(EventRecord::getSchema).toList());
    Files.writeString(found, withoutDocs(today));

    assertThat(SchemaNormalization.toParsingForm(today))
        .as(
            "If format %d is released, raise StoredFormat.CURRENT first. Then run: cp %s %s",
            StoredFormat.CURRENT, found, FOLDER)
        .isEqualTo(
            SchemaNormalization.toParsingForm(
                new Schema.Parser().parse(FOLDER.resolve(name).toFile())));
  }

  @Test
  void todaysClassesCanReadEveryFormat() throws IOException {
    Schema today = Schema.createUnion(ROOTS.stream().map(EventRecord::getSchema).toList());
    for (int format = StoredFormat.FIRST; format <= StoredFormat.CURRENT; format++) {
      Path frozen = FOLDER.resolve(StoredFormat.resourceName(format));
      for (Schema writer : new Schema.Parser().parse(frozen.toFile()).getTypes()) {
        assertThat(
                SchemaCompatibility.checkReaderWriterCompatibility(today, writer)
                    .getResult()
                    .getIncompatibilities())
            .as("%s in format %d", writer.getName(), format)
            .isEmpty();
      }
    }
  }

  /** Avro's canonical form has only what decides the bytes. A line for each record eases review. */
  private static String withoutDocs(Schema schema) {
    return SchemaNormalization.toParsingForm(schema)
            .replace("{\"name\":\"dev.", "\n{\"name\":\"dev.")
        + "\n";
  }
}
