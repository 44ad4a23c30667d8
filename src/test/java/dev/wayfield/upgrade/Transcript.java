package dev.wayfield.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Events in the order in which they happened. Each input is followed by the statuses and answers
 * that it caused, and those before the first input come from work that was already due.
 */
record Transcript(List<EventRecord> events) {
  static Transcript read(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return new Transcript(
          new String(in.readAllBytes(), UTF_8).lines().map(EventJson::parse).toList());
    }
  }

  void write(Path file) throws IOException {
    try (Writer out =
        new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
      for (EventRecord event : events) {
        out.write(EventJson.format(event) + "\n");
      }
    }
  }

  List<EventRecord> inputs() {
    return events.stream().filter(Transcript::isInput).toList();
  }

  /** For each input and the work before the first, the sorted {@link #outcome}s of its outputs. */
  List<String> outcomes() {
    List<String> lines = new ArrayList<>();
    int firstOutput = 0;
    for (EventRecord event : events) {
      if (isInput(event)) {
        lines.add("after " + EventJson.format(event));
        firstOutput = lines.size();
      } else {
        lines.add(outcome(event));
        lines.subList(firstOutput, lines.size()).sort(null);
      }
    }
    return lines;
  }

  /**
   * What no planner revision may change in an output. A revision is free to choose another of the
   * cheapest paths, to improve a route that is not exact, and to reword a message.
   */
  static String outcome(EventRecord output) {
    if (output instanceof MapStatus status) {
      return "change %s to %s: %s, version %d"
          .formatted(
              status.getChange(),
              status.getMap(),
              status.getAccepted() ? "accepted" : "refused",
              status.getVersion());
    }
    return "%s %s #%s for %s, tag %s, version %s: %s"
        .formatted(
            output.getSchema().getName(),
            output.get("request"),
            output.get("seq"),
            output.get("agent"),
            output.get("tag"),
            output.get("mapVersion"),
            statusAndCost(output));
  }

  static String statusAndCost(EventRecord answer) {
    return answer.get("status")
        + ((boolean) answer.get("exact") ? " at " + answer.get("cost") : "");
  }

  static boolean isInput(EventRecord event) {
    return event instanceof MapChange
        || event instanceof AgentPosition
        || event instanceof RouteRequest;
  }
}
