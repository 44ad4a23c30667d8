package dev.wayfield.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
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
      } else if (isCertain(event)) {
        lines.add(outcome(event));
        lines.subList(firstOutput, lines.size()).sort(null);
      }
    }
    return lines;
  }

  /**
   * Whether every revision must give this output. One is free to plan a fleet's moves in another
   * way, so of the grants only those count that answer a trip's request or position.
   */
  static boolean isCertain(EventRecord output) {
    return !(output instanceof NextStep step && step.getGrant()) || isDirectAnswer(step);
  }

  static boolean isDirectAnswer(NextStep step) {
    return step.getRequest() != null
        && (step.getCause() == Cause.POSITION || step.getCause() == Cause.REQUEST);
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
    if (output instanceof QueryAnswer answer) {
      return "query %s, tag %s, version %d: %s"
          .formatted(answer.getRequest(), answer.getTag(), answer.getMapVersion(), result(answer));
    }
    if (output instanceof NextStep step && step.getGrant()) {
      return "grant %s for %s, version %d: %s"
          .formatted(step.getRequest(), step.getAgent(), step.getMapVersion(), statusAndCost(step));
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
    return status(answer) + ((boolean) answer.get("exact") ? " at " + answer.get("cost") : "");
  }

  /** Whether a member must wait depends on how the fleet's moves are planned. */
  static Status status(EventRecord answer) {
    return answer.get("status") == Status.HELD ? Status.OK : (Status) answer.get("status");
  }

  static String result(QueryAnswer answer) {
    return answer.getStatus()
        + " "
        + (answer.getReach() == null ? answer.getCosts() : answer.getReach().getCount());
  }

  static boolean isInput(EventRecord event) {
    return event instanceof MapChange
        || event instanceof AgentPosition
        || event instanceof RouteRequest
        || event instanceof Query;
  }
}
