package dev.wayfield.kafka.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** Runs on a clock that only the pauses and the test move. */
class RegistryRetryTest {
  private static final long START_MS = 1_000_000;

  private long nowMs = START_MS;
  private final RegistryRetry retry = new RegistryRetry(() -> nowMs, pauseMs -> nowMs += pauseMs);
  private final SchemaMisses misses = new SchemaMisses();

  /** Reads a record whose schema the registry learns at the given time. False if it is given up. */
  private boolean read(int id, long recordTimeMs, long knownAtMs) {
    try {
      return retry.call(
          recordTimeMs,
          () -> {
            if (nowMs < knownAtMs) {
              throw misses.add(new SchemaId.Serial(id), nowMs);
            }
            return true;
          });
    } catch (UnreadableRecordException givenUp) {
      return false;
    }
  }

  @Test
  void aFreshRecordWaitsForANodeThatLags() {
    assertThat(read(1, nowMs, nowMs + 9_000)).isTrue();
  }

  @Test
  void anOldRecordDoesNotWait() {
    assertThat(read(1, nowMs - 10_000, Long.MAX_VALUE)).isFalse();
    assertThat(nowMs).isEqualTo(START_MS);
  }

  @Test
  void aRunOfOneBadIdWaitsOnceAndLeavesTheBudgetToOthers() {
    for (int record = 0; record < 100; record++) {
      assertThat(read(1, nowMs, Long.MAX_VALUE)).isFalse();
      nowMs += 1_000;
    }
    assertThat(nowMs - START_MS).isEqualTo(100 * 1_000 + 10_000);
    assertThat(read(2, nowMs, nowMs + 9_000)).isTrue();
  }

  @Test
  void aFloodOfBadIdsFromTheFutureSharesOneBudget() {
    for (int id = 0; id < 5_000; id++) {
      assertThat(read(id, nowMs + 3_600_000, Long.MAX_VALUE)).isFalse();
    }
    assertThat(nowMs - START_MS).isBetween(10_000L, 12_000L);
  }

  @Test
  void anOutageIsWaitedOutUntilTheStop() {
    assertThatThrownBy(
            () ->
                retry.call(
                    0,
                    () -> {
                      if (nowMs > START_MS + 100_000) {
                        retry.stop();
                      }
                      throw new RegistryUnavailableException("down", null);
                    }))
        .isInstanceOf(CancellationException.class);
  }
}
