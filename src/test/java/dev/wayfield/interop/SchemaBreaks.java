package dev.wayfield.interop;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * What a change of schemas would break for a release's users. Avro's own check is not enough: it
 * lets a field or symbol go wherever a default stands in, which loses users' data in silence.
 */
final class SchemaBreaks {
  private final List<String> found = new ArrayList<>();

  private SchemaBreaks() {}

  /** Compares two folders of schema files. */
  static List<String> between(Path released, Path current) throws IOException {
    List<String> all = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(released)) {
      for (Path file : files) {
        var breaks = new SchemaBreaks();
        breaks.compareFiles(file, current.resolve(file.getFileName()));
        breaks.found.forEach(each -> all.add(file.getFileName() + ": " + each));
      }
    }
    return all;
  }

  private void compareFiles(Path released, Path current) throws IOException {
    if (!Files.exists(current)) {
      found.add("is gone");
      return;
    }
    var releasedParser = new Schema.Parser();
    var currentParser = new Schema.Parser();
    Schema before = releasedParser.parse(released.toFile());
    Schema after = currentParser.parse(current.toFile());
    checkReads(after, before, "cannot read the release's records: ");
    checkReads(before, after, "cannot be read by the release: ");

    Map<String, Schema> currentTypes = currentParser.getTypes();
    releasedParser.getTypes().forEach((name, type) -> compareTypes(type, currentTypes.get(name)));
  }

  private void checkReads(Schema reader, Schema writer, String complaint) {
    SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .forEach(each -> found.add(complaint + each.getType() + " at " + each.getLocation()));
  }

  private void compareTypes(Schema before, Schema after) {
    if (after == null || after.getType() != before.getType()) {
      found.add("lost the type " + before.getName());
    } else if (before.getType() == Schema.Type.RECORD) {
      compareRecords(before, after);
    } else if (before.getType() == Schema.Type.ENUM) {
      compareEnums(before, after);
    }
  }

  private void compareRecords(Schema before, Schema after) {
    for (Schema.Field field : before.getFields()) {
      Schema.Field kept = after.getField(field.name());
      if (kept == null) {
        found.add(before.getName() + " lost the field " + field.name());
      } else if (!Objects.equals(field.defaultVal(), kept.defaultVal())) {
        found.add(before.getName() + "." + field.name() + " has another default");
      }
    }
  }

  private void compareEnums(Schema before, Schema after) {
    before.getEnumSymbols().stream()
        .filter(symbol -> !after.hasEnumSymbol(symbol))
        .forEach(symbol -> found.add(before.getName() + " lost the symbol " + symbol));
    if (!Objects.equals(before.getEnumDefault(), after.getEnumDefault())) {
      found.add(before.getName() + " has another default");
    }
  }
}
