package dev.wayfield.streams;

import static dev.wayfield.streams.ServiceOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ServiceOptionsTest {
  @Test
  void eachChangeKeepsTheEarlierOnesAndLeavesTheOriginal() {
    ServiceOptions options =
        DEFAULTS
            .withLimit("request-bytes", 500_000)
            .withPartitions(8)
            .withPartitionByMap(true)
            .withTableBudgetBytes(5)
            .withJournalRetention(Duration.ofHours(2))
            .withRetention(Duration.ofHours(3))
            .withReplicationFactor(4);
    assertThat(options.limits()).containsOnly(entry("request-bytes", 500_000L));
    assertThat(options.partitions()).isEqualTo(8);
    assertThat(options.partitionByMap()).isTrue();
    assertThat(options.tableBudgetBytes()).isEqualTo(5);
    assertThat(options.journalRetention()).hasHours(2);
    assertThat(options.retention()).contains(Duration.ofHours(3));
    assertThat(options.replicationFactor()).isEqualTo(4);

    assertThat(DEFAULTS.limits()).isEmpty();
    assertThat(DEFAULTS.partitions()).isZero();
    assertThat(DEFAULTS.journalRetention()).hasDays(7);
    assertThat(DEFAULTS.retention()).isEmpty();
  }

  @Test
  void aSenselessValueIsRefusedWhereItIsGiven() {
    assertRefused(() -> DEFAULTS.withPartitions(1025), "partitions");
    assertRefused(() -> DEFAULTS.withTableBudgetBytes(-1), "table budget");
    assertRefused(() -> DEFAULTS.withJournalRetention(Duration.ofMinutes(59)), "an hour");
    assertRefused(() -> DEFAULTS.withRetention(Duration.ZERO), "an hour");
    assertRefused(() -> DEFAULTS.withReplicationFactor(-1), "replication factor");
    assertRefused(() -> DEFAULTS.withLimit("request-byts", 1), "request-bytes");
  }

  private static void assertRefused(ThrowingCallable change, String words) {
    assertThatIllegalArgumentException().isThrownBy(change).withMessageContaining(words);
  }
}
