package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.planner.LocalRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The service with no Kafka, as a function from an event to its outputs. */
final class Rig {
  final LocalRun run;
  private final List<EventRecord> outputs = new ArrayList<>();

  Rig() {
    this(Events.defaultSettings());
  }

  Rig(Settings settings) {
    this(settings, entry -> {});
  }

  Rig(Settings settings, Consumer<JournalEntry> beforeEntry) {
    run = new LocalRun(outputs::add, settings, beforeEntry);
  }

  List<EventRecord> send(EventRecord event) {
    outputs.clear();
    run.accept(event);
    return List.copyOf(outputs);
  }

  List<Reply> replies(EventRecord event) {
    return Reply.among(send(event));
  }

  /** Sends a request that gets one answer, and disturbs no other. */
  Reply ask(RouteRequest.Builder request) {
    List<Reply> replies = replies(request.build());
    assertThat(replies).hasSize(1);
    return replies.get(0);
  }
}
