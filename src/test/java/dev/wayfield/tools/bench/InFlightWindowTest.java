package dev.wayfield.tools.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InFlightWindowTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void holdsThreeSecondsAnswersWithinItsBoundsAndClosesByHalves() {
    var window = new InFlightWindow();
    window.reopen(0, 0);
    assertThat(window.size(100, SECOND)).isEqualTo(2_000);
    assertThat(window.size(10_100, 2 * SECOND)).isEqualTo(30_000);
    assertThat(window.size(900_000, 3 * SECOND)).isEqualTo(50_000);
    assertThat(window.size(900_000, 4 * SECOND)).isEqualTo(25_000);
    window.reopen(900_000, 60 * SECOND);
    assertThat(window.size(900_000, 60 * SECOND + 1)).isEqualTo(25_000);
  }
}
