package dev.wayfield.streams;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one stream thread commits: soon if it has caught up, and seldom while it is behind.
 *
 * <p>Left to itself, Streams commits whenever the interval has passed, however much is waiting. At
 * 10 ms, a thread whose commits take 200 ms would work for a twentieth of its time, and so fall
 * further behind. So Streams is given {@link #LONGEST}, and sooner commits are asked for from here.
 * A thread polls only once it has worked off what it holds, which is when this looks.
 */
final class CommitPace {
  /** Under the budget of a {@link Backlog}, so that a commit follows each batch that uses it up. */
  static final Duration LONGEST = Duration.ofMillis(400);

  private static final ThreadLocal<CommitPace> OF_THREAD = ThreadLocal.withInitial(CommitPace::new);

  private @Nullable ProcessorContext<?, ?> owed;
  private boolean justAsked = true;
  private long committedAtNanos;

  static CommitPace ofThisThread() {
    return OF_THREAD.get();
  }

  /** Only the latest task to have worked is remembered, since one commit covers them all. */
  void onWork(ProcessorContext<?, ?> task) {
    owed = task;
  }

  /** Its context may go on to serve a standby, which cannot be asked to commit. */
  void onClose(ProcessorContext<?, ?> task) {
    if (task.equals(owed)) {
      owed = null;
    }
  }

  /**
   * Asks for a commit if one is due, and returns how long the poll may wait.
   *
   * @param shortest the least time from one commit to the next
   * @param behind whether more records are known to be waiting
   */
  Duration beforePoll(Duration timeout, Duration shortest, boolean behind, long nowNanos) {
    if (justAsked) {
      justAsked = false;
      committedAtNanos = nowNanos;
    }
    if (owed == null) {
      return timeout;
    }
    Duration left = shortest.minusNanos(nowNanos - committedAtNanos);
    if (left.toMillis() > 0) {
      return left.compareTo(timeout) < 0 ? left : timeout;
    }
    if (!behind) {
      owed.commit();
      owed = null;
      justAsked = true;
    }
    return Duration.ZERO;
  }
}
