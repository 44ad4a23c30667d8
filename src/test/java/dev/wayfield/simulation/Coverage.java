package dev.wayfield.simulation;

import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a simulation has seen, so that a run that tests little cannot pass for a good one. */
final class Coverage {
  final Map<Status, Long> statuses = new EnumMap<>(Status.class);
  final Map<Cause, Long> causes = new EnumMap<>(Cause.class);
  final Map<Source, Long> sources = new EnumMap<>(Source.class);
  private long events;
  private long answers;

  /** Counts an event with its outputs. */
  void count(List<EventRecord> outputs) {
    events++;
    for (ObservedAnswer reply : ObservedAnswer.among(outputs)) {
      answers++;
      statuses.merge(reply.status(), 1L, Long::sum);
      causes.merge(reply.cause(), 1L, Long::sum);
      sources.merge((Source) reply.get("source"), 1L, Long::sum);
    }
  }

  @Override
  public String toString() {
    return "%,d events, %,d answers%n%s%n%s%n%s"
        .formatted(events, answers, statuses, causes, sources);
  }
}
