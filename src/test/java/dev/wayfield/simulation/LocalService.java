package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The service with no Kafka, as a function from an event to its outputs. */
final class LocalService {
  final LocalRun run;
  private final List<EventRecord> outputs = new ArrayList<>();

  LocalService() {
    this(EventBuilders.defaultSettings());
  }

  LocalService(Settings settings) {
    this(settings, entry -> {});
  }

  LocalService(Settings settings, Consumer<JournalEntry> beforeEntry) {
    run = new LocalRun(outputs::add, settings, beforeEntry);
  }

  List<EventRecord> send(EventRecord event) {
    outputs.clear();
    run.accept(event);
    return List.copyOf(outputs);
  }

  List<ObservedAnswer> replies(EventRecord event) {
    return ObservedAnswer.among(send(event));
  }

  /** Sends a request that gets one answer, and disturbs no other. */
  ObservedAnswer ask(RouteRequest.Builder request) {
    List<ObservedAnswer> replies = replies(request.build());
    assertThat(replies).hasSize(1);
    return replies.get(0);
  }
}
