package dev.wayfield.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import org.jspecify.annotations.Nullable;

/** One answer to a request: either event, or both. Each fits in a Kafka record. */
public record Answer(String agent, @Nullable NextStep nextStep, @Nullable FullPath fullPath) {
  public Status status() {
    return nextStep != null ? nextStep.getStatus() : requireNonNull(fullPath).getStatus();
  }

  public Source source() {
    return nextStep != null ? nextStep.getSource() : requireNonNull(fullPath).getSource();
  }
}
