package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;

/** One request, and the answers that are due to it. A lost or doubled one fails an assertion. */
final class SentRequest {
  enum Kind {
    ONE_OFF,
    TRIP,
    CHASE
  }

  private record Position(long time, Cell cell, long sentAt) {}

  final Kind kind;
  final long askedAt = System.currentTimeMillis();

  /** Null in a chase. */
  final Cell goal;

  private final Queue<Position> unanswered = new ArrayDeque<>();

  /** Answers that must be on both topics, and have been seen on only one. */
  private final Set<Long> stepsWithoutPath = new HashSet<>();

  private final Set<Long> pathsWithoutStep = new HashSet<>();
  private final Set<Long> doubtfulTimes = new HashSet<>();
  private Cell at;
  private NextStep lastStep;
  private long lastPathSeq;

  SentRequest(Kind kind, Cell from, Cell goal) {
    this.kind = kind;
    this.at = from;
    this.goal = goal;
  }

  void onPositionSent(long time, Cell cell) {
    unanswered.add(new Position(time, cell, System.currentTimeMillis()));
  }

  /** The service may answer this position or drop it. The agent has not moved. */
  void onDoubtfulPositionSent(long time) {
    doubtfulTimes.add(time);
  }

  void onStep(NextStep step) {
    assertThat(hasEnded()).as("it already had its last answer").isFalse();
    assertThat(step.getSeq()).as("seq").isEqualTo(lastStep == null ? 1 : lastStep.getSeq() + 1);
    if (lastStep != null) {
      assertThat(step.getMapVersion()).isGreaterThanOrEqualTo(lastStep.getMapVersion());
    }
    if (step.getCause() == Cause.POSITION && !doubtfulTimes.remove(step.getPositionTime())) {
      assertThat(unanswered).as("positions with no answer").isNotEmpty();
      Position position = unanswered.remove();
      assertThat(step.getPositionTime()).as("the position answered").isEqualTo(position.time());
      at = position.cell();
    }
    assertThat(Cell.of(step.getFrom())).as("from").isEqualTo(at);
    assertThat(step.getExact() || step.getCost() == null || kind == Kind.CHASE)
        .as("exact")
        .isTrue();
    boolean needsPath =
        lastStep == null
            || lastStep.getStatus() != step.getStatus()
            || step.getCause() == Cause.MAP_CHANGE;
    if (!pathsWithoutStep.remove(step.getSeq()) && needsPath) {
      stepsWithoutPath.add(step.getSeq());
    }
    lastStep = step;
  }

  void onPath(FullPath path) {
    assertThat(path.getSeq()).as("seq").isGreaterThan(lastPathSeq);
    lastPathSeq = path.getSeq();
    stepsWithoutPath.remove(lastPathSeq);
    if (lastStep == null || lastPathSeq > lastStep.getSeq()) {
      pathsWithoutStep.add(lastPathSeq);
    }
  }

  Cell at() {
    return at;
  }

  /** Null before the first. */
  NextStep lastStep() {
    return lastStep;
  }

  boolean hasEnded() {
    return lastStep != null
        && (kind == Kind.ONE_OFF || (kind == Kind.TRIP && lastStep.getStatus() == Status.ARRIVED));
  }

  boolean lacksAnswers() {
    return lastStep == null
        || !unanswered.isEmpty()
        || !stepsWithoutPath.isEmpty()
        || !pathsWithoutStep.isEmpty();
  }

  /** Since when it has waited for a next step; {@link Long#MAX_VALUE} if it does not. */
  long waitsSince() {
    if (lastStep == null) {
      return askedAt;
    }
    return unanswered.isEmpty() ? Long.MAX_VALUE : unanswered.element().sentAt();
  }
}
