package dev.wayfield.streams.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TransactionTimeoutsTest {
  private long now;
  private final TransactionTimeouts timeouts = new TransactionTimeouts(() -> now);

  @Test
  void anAbortWithinTheTimeoutChangesNothing() {
    assertThat(afterAbort(29_000)).isEqualTo(30_000);
  }

  @Test
  void idleTimeAfterACommitDoesNotCount() {
    timeouts.onBegin("thread");
    timeouts.onCommit("thread");
    now += 100_000;
    assertThat(timeouts.forNewProducer("thread", 30_000)).isEqualTo(30_000);
  }

  @Test
  void aThreadThatTimedOutKeepsTwiceTheTimeThatItTook() {
    assertThat(afterAbort(40_000)).isEqualTo(80_000);
    assertThat(afterAbort(50_000)).isEqualTo(80_000);
    assertThat(timeouts.forNewProducer("other", 30_000)).isEqualTo(30_000);
  }

  @Test
  void neverAsksForMoreThanBrokersAllow() {
    assertThat(afterAbort(10_000_000)).isEqualTo(900_000);
  }

  private int afterAbort(long tookMs) {
    timeouts.onBegin("thread");
    now += tookMs;
    return timeouts.forNewProducer("thread", 30_000);
  }
}
