package dev.wayfield.client;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;

/**
 * Receives answers, one at a time, on the client's reading thread. It may send, but must not wait
 * for another answer, which only that thread can deliver. An exception from it is logged.
 */
@FunctionalInterface
public interface AnswerListener {
  void onNextStep(NextStep step);

  default void onFullPath(FullPath path) {}

  /** Only called on a listener to all answers. */
  default void onQueryAnswer(QueryAnswer answer) {}

  /** Only called on a listener to all answers. */
  default void onMapStatus(MapStatus status) {}

  /** Only called on a listener to all answers. */
  default void onDeadLetter(DeadLetter letter) {}
}
