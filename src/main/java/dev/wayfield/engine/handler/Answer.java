package dev.wayfield.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One answer. To a request it is a next step, a full path or both. To a query it is just that
 * query's answer, and its agent is empty. Each event fits in a Kafka record.
 */
public record Answer(
    String agent,
    @Nullable NextStep nextStep,
    @Nullable FullPath fullPath,
    @Nullable QueryAnswer queryAnswer) {
  public Answer(String agent, @Nullable NextStep nextStep, @Nullable FullPath fullPath) {
    this(agent, nextStep, fullPath, null);
  }

  public Answer(QueryAnswer queryAnswer) {
    this("", null, null, queryAnswer);
  }

  /** Its events, in the order in which they are sent. */
  public List<EventRecord> events() {
    return Stream.<@Nullable EventRecord>of(nextStep, fullPath, queryAnswer)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Only for an answer to a request, as is {@link #source}. */
  public Status status() {
    return nextStep != null ? nextStep.getStatus() : requireNonNull(fullPath).getStatus();
  }

  public Source source() {
    return nextStep != null ? nextStep.getSource() : requireNonNull(fullPath).getSource();
  }
}
