package dev.wayfield.embedded;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** What a subject asks of a new version. */
enum Compatibility {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean readsOlder;
  private final boolean readByOlder;
  private final boolean againstAll;

  Compatibility(boolean readsOlder, boolean readByOlder, boolean againstAll) {
    this.readsOlder = readsOlder;
    this.readByOlder = readByOlder;
    this.againstAll = againstAll;
  }

  /** Why {@code candidate} may not follow {@code versions}, oldest first; empty if it may. */
  List<String> objections(Schema candidate, List<Schema> versions) {
    List<String> objections = new ArrayList<>();
    int first = againstAll ? 0 : Math.max(0, versions.size() - 1);
    for (Schema older : versions.subList(first, versions.size())) {
      if (readsOlder) {
        objections.addAll(problemsReading(candidate, older));
      }
      if (readByOlder) {
        objections.addAll(problemsReading(older, candidate));
      }
    }
    return objections;
  }

  private static List<String> problemsReading(Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(found -> found.getType() + " at " + found.getLocation() + ": " + found.getMessage())
        .toList();
  }
}
