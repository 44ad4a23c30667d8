package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An agent's latest answers, newest first. The two answer topics are read in no fixed order, so an
 * answer may come late, or on both. Consecutive answers to movement share one line, so that they do
 * not push out the others.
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

    Entry(AnswerView answer, Topic topic) {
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
        return false;
      }
    }
    // A grant for no trip comes only as a next step, so it is never late.
    int index = answer.forNoTrip() ? 0 : indexFor(answer);
    Entry before = index < entries.size() ? entries.get(index) : null;
    if (before != null && before.isContinuedBy(answer)) {
      before.last = answer;
      return true;
    }
    entries.add(index, new Entry(answer, topic));
    if (entries.size() > MAX_LINES) {
      entries.remove(MAX_LINES);
    }
    return true;
  }

  /** The index of the newest entry that does not come after {@code answer}. */
  private int indexFor(AnswerView answer) {
    int afterLater = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean sameRequest = entry.isOfRequest(answer);
      if (sameRequest && entry.firstSeq < answer.seq()) {
        return i;
      }
      // Request ids may be reused, so an answer with seq 1 starts a new request.
      if ((sameRequest && answer.seq() > 1) || entry.last.time() > answer.time()) {
        afterLater = i + 1;
      }
    }
    return afterLater;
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
