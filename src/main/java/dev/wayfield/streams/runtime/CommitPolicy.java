package dev.wayfield.streams.runtime;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one stream thread commits: soon if it has caught up, and seldom while it is behind.
 *
 * <p>Left to itself, Streams commits whenever the interval has passed, however much is waiting. At
 * 10 ms, a thread whose commits take 200 ms would work for a twentieth of its time, and so fall
 * further behind. So Streams is given the interval {@link #LONGEST}, and this class requests the
 * earlier commits. {@link FairConsumer} calls it before each poll.
 */
public final class CommitPolicy {
  /** Shorter than a backlog's time budget, so that a commit follows each slow batch. */
  static final Duration LONGEST = Duration.ofMillis(400);

  private static final ThreadLocal<CommitPolicy> OF_THREAD =
      ThreadLocal.withInitial(CommitPolicy::new);

  private @Nullable ProcessorContext<?, ?> uncommitted;
  private boolean commitRequested = true;
  private long committedAtNanos;

  public static CommitPolicy ofThisThread() {
    return OF_THREAD.get();
  }

  /** One commit covers all tasks of a thread, so only the last one that did work is kept. */
  public void onWork(ProcessorContext<?, ?> task) {
    uncommitted = task;
  }

  /** Streams may reuse the context for a standby task, which cannot be asked to commit. */
  public void onClose(ProcessorContext<?, ?> task) {
    if (task.equals(uncommitted)) {
      uncommitted = null;
    }
  }

  /**
   * Asks for a commit if one is due, and returns how long the poll may wait.
   *
   * @param shortest the least time from one commit to the next
   * @param behind whether more records are known to be waiting
   */
  Duration beforePoll(Duration timeout, Duration shortest, boolean behind, long nowNanos) {
    if (commitRequested) {
      commitRequested = false;
      committedAtNanos = nowNanos;
    }
    if (uncommitted == null) {
      return timeout;
    }
    Duration left = shortest.minusNanos(nowNanos - committedAtNanos);
    if (left.toMillis() > 0) {
      return left.compareTo(timeout) < 0 ? left : timeout;
    }
    if (!behind) {
      uncommitted.commit();
      uncommitted = null;
      commitRequested = true;
    }
    return Duration.ZERO;
  }
}
