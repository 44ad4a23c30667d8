package dev.wayfield.streams.runtime;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommitPolicyTest {
  private static final Duration POLL = ofMillis(100);

  private final CommitPolicy pace = new CommitPolicy();
  private final MockProcessorContext<Object, Object> task = new MockProcessorContext<>();

  private Duration pollAt(long ms, boolean behind) {
    return pace.beforePoll(POLL, ofMillis(10), behind, ofMillis(ms).toNanos());
  }

  @BeforeEach
  void start() {
    pollAt(0, false);
  }

  @Test
  void anIdleThreadCommitsNothingAndPollsInFull() {
    assertThat(pollAt(1_000, false)).isEqualTo(POLL);
    assertThat(task.committed()).isFalse();
  }

  @Test
  void aPollEndsWhenTheCommitIsDue() {
    pace.onWork(task);
    assertThat(pollAt(3, false)).isEqualTo(ofMillis(7));
    assertThat(task.committed()).isFalse();
    assertThat(pollAt(10, false)).isZero();
    assertThat(task.committed()).isTrue();
  }

  @Test
  void aThreadThatIsBehindCatchesUpFirst() {
    pace.onWork(task);
    pollAt(50, true);
    assertThat(task.committed()).isFalse();
    pollAt(60, false);
    assertThat(task.committed()).isTrue();
  }

  @Test
  void theTimeThatACommitTakesIsNoPartOfTheInterval() {
    pace.onWork(task);
    pollAt(10, false);
    task.resetCommit();
    pace.onWork(task);
    assertThat(pollAt(500, false)).isEqualTo(ofMillis(10));
    assertThat(task.committed()).isFalse();
  }

  @Test
  void aClosedTaskIsNotAsked() {
    pace.onWork(task);
    pace.onClose(task);
    assertThat(pollAt(10, false)).isEqualTo(POLL);
    assertThat(task.committed()).isFalse();
  }
}
