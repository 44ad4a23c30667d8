package dev.wayfield.tools.embedded;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** A subject's compatibility level. */
enum Compatibility {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean backward;
  private final boolean forward;
  private final boolean transitive;

  Compatibility(boolean backward, boolean forward, boolean transitive) {
    this.backward = backward;
    this.forward = forward;
    this.transitive = transitive;
  }

  /** Why {@code candidate} may not follow {@code versions}, oldest first; empty if it may. */
  List<String> incompatibilities(Schema candidate, List<Schema> versions) {
    List<String> incompatibilities = new ArrayList<>();
    int first = transitive ? 0 : Math.max(0, versions.size() - 1);
    for (Schema older : versions.subList(first, versions.size())) {
      if (backward) {
        incompatibilities.addAll(problemsReading(candidate, older));
      }
      if (forward) {
        incompatibilities.addAll(problemsReading(older, candidate));
      }
    }
    return incompatibilities;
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
