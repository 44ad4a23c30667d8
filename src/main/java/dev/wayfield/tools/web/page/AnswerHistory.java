package dev.wayfield.tools.web.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest answers to an agent's trips, newest first. The two answer topics are read in no fixed
 * order, so an answer may come late, or on both. Consecutive answers to movement share one line, so
 * that they do not push out the others.
 */
final class AnswerHistory {
  private static final int MAX_LINES = 8;

  enum Topic {
    NEXT_STEPS,
    FULL_PATHS
  }

  /** The last of {@code repeats} similar answers in a row. */
  record Line(@JsonUnwrapped AnswerView answer, long repeats) {}

  private static final class Entry {
    AnswerView last;
    long firstSeq;

    /** The topic that it came on; null once it has come on both. */
    @Nullable Topic onlyOn;

    /** When the first answer to its trip was seen. */
    final long tripTime;

    /** Whether no later answer to its trip can come. */
    boolean isLast;

    Entry(AnswerView answer, Topic topic, long tripTime) {
      this.tripTime = tripTime;
      last = answer;
      firstSeq = answer.seq();
      onlyOn = topic;
    }

    boolean isOfRequest(AnswerView answer) {
      return Objects.equals(last.request(), answer.request())
          && last.forNoTrip() == answer.forNoTrip();
    }

    boolean isDuplicateOf(AnswerView answer, Topic topic) {
      boolean holds = isOfRequest(answer) && answer.seq() >= firstSeq && answer.seq() <= last.seq();
      if (!holds || answer.mapVersion() > last.mapVersion()) {
        return false;
      }
      if (firstSeq < last.seq()) {
        // A merged line can match many answers. Position times tell a reused request id apart.
        Long time = answer.positionTime();
        return time == null || last.positionTime() == null || time <= last.positionTime();
      }
      return onlyOn != null && onlyOn != topic;
    }

    boolean isFollowedBy(AnswerView answer) {
      return !isLast
          && isOfRequest(answer)
          && answer.seq() == last.seq() + 1
          && last.status() != Status.ARRIVED;
    }

    boolean isContinuedBy(AnswerView answer) {
      return isOfRequest(answer)
          && answer.seq() == last.seq() + 1
          && answer.status() == last.status()
          && isMovement(last)
          && isMovement(answer);
    }
  }

  private final List<Entry> entries = new ArrayList<>(2);

  /** Returns false if the answer has already come on the other topic. */
  boolean add(AnswerView answer, Topic topic) {
    for (Entry entry : entries) {
      if (entry.isDuplicateOf(answer, topic)) {
        entry.onlyOn = null;
        // Only the next step says that a member is held.
        if (topic == Topic.NEXT_STEPS
            && answer.seq() == entry.last.seq()
            && answer.status() == Status.HELD) {
          entry.last = answer;
        }
        if (topic == Topic.NEXT_STEPS) {
          sinkGrantsForNoTrip(entries.indexOf(entry));
        }
        return false;
      }
    }
    // A grant for no trip is newer than all next steps so far. Full paths may be ahead of it.
    int index = answer.forNoTrip() ? 0 : indexFor(answer);
    Entry before = index < entries.size() ? entries.get(index) : null;
    if (before != null && before.isContinuedBy(answer)) {
      before.last = answer;
      return true;
    }
    boolean sameTrip = before != null && before.isOfRequest(answer) && answer.seq() > 1;
    entries.add(
        index,
        new Entry(answer, topic, sameTrip ? requireNonNull(before).tripTime : answer.time()));
    if (entries.size() > MAX_LINES) {
      entries.remove(MAX_LINES);
    }
    return true;
  }

  /** An entry's next step has come after these grants, so they were sent before it. */
  private void sinkGrantsForNoTrip(int index) {
    entries.subList(0, index + 1).sort(Comparator.comparing(entry -> entry.last.forNoTrip()));
  }

  /** The index of the newest entry that does not come after {@code answer}. */
  private int indexFor(AnswerView answer) {
    int replaced = replacedTripOf(answer);
    if (replaced >= 0) {
      return replaced;
    }
    int afterLater = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean sameRequest = entry.isOfRequest(answer);
      if (sameRequest && entry.firstSeq < answer.seq()) {
        return i;
      }
      // Request ids may be reused, so an answer with seq 1 starts a new request.
      boolean isLater =
          answer.seq() > 1
              ? sameRequest || entry.last.time() > answer.time()
              : entry.tripTime > answer.time();
      if (isLater) {
        afterLater = i + 1;
      }
    }
    return afterLater;
  }

  /** Notes the end of a trip, so that no answer to a newer one with its id is taken for its own. */
  void endReplacedTrip(AnswerView end) {
    int replaced = replacedTripOf(end);
    if (replaced >= 0) {
      entries.get(replaced).isLast = true;
    } else if (!entries.isEmpty() && entries.get(0).isFollowedBy(end)) {
      entries.get(0).isLast = true;
    }
  }

  /**
   * A replaced trip may be answered once or twice more after the first answer to the next. If this
   * is such an answer, gives the index of that trip's latest entry, and otherwise -1.
   */
  private int replacedTripOf(AnswerView answer) {
    int first = 0;
    while (first < entries.size() && entries.get(first).firstSeq > 1) {
      first++;
    }
    boolean isLate =
        first + 1 < entries.size()
            && entries.get(first + 1).isFollowedBy(answer)
            && !entries.get(0).isFollowedBy(answer);
    return isLate ? first + 1 : -1;
  }

  @Nullable AnswerView latest() {
    return entries.isEmpty() ? null : entries.get(0).last;
  }

  List<Line> lines() {
    return entries.stream()
        .map(entry -> new Line(entry.last, entry.last.seq() - entry.firstSeq + 1))
        .toList();
  }

  private static boolean isMovement(AnswerView answer) {
    return answer.cause() == Cause.POSITION
        || answer.cause() == Cause.TARGET_MOVED
        || answer.cause() == Cause.TRAFFIC;
  }
}
