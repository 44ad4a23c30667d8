package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.routing.fleet.Fleet;
import org.junit.jupiter.api.Test;

class PlannerLagTest {
  private final PlannerLag lag = new PlannerLag();

  @Test
  void aPlannerThatKeepsUpHasNone() {
    lag.onApplied(100_000, 100_900);
    assertThat(lag.lagMs(101_000)).isZero();
  }

  @Test
  void aLateAnswerCountsUntilItsMemberHasHadTenSeconds() {
    lag.onApplied(100_000, 130_000);
    lag.onApplied(128_000, 133_000);
    lag.onApplied(135_000, 135_000);

    assertThat(lag.lagMs(139_999)).isEqualTo(30_000);
    assertThat(lag.lagMs(140_000)).isEqualTo(5000);
    assertThat(lag.lagMs(143_000)).isZero();
  }

  @Test
  void entriesThatItHasNotReadYetMayBeLateToo() {
    lag.onApplied(100_000, 100_000);
    assertThat(160_000 - lag.lagMs(160_000) - Fleet.SILENT_MS).isLessThan(100_000);
  }
}
