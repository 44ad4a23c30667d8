package dev.wayfield.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SamplesTest {
  /** Student's t for 95%, from a printed table. */
  private static final double T_OF_2 = 4.303;

  private static final double T_OF_4 = 2.776;

  @Test
  void errorsAreThoseOfStudentsT() {
    // The logarithms have variances of 0.01 and 0.09, and those of the rounds' means 0.04.
    var samples = new Samples(List.of(exp(0.9, 2.7), exp(1, 3), exp(1.1, 3.3)));

    assertThat(Math.log(samples.mean(1))).isCloseTo(3, within(1e-9));
    assertThat(Math.log(samples.mean())).isCloseTo(2, within(1e-9));
    assertThat(Math.log1p(samples.errorOfOneMap()))
        .isCloseTo(T_OF_4 * Math.sqrt(0.05 / 3), within(1e-3));
    assertThat(Math.log1p(samples.errorOfMean()))
        .isCloseTo(T_OF_2 * Math.sqrt(0.04 / 3), within(1e-3));
  }

  private static double[] exp(double... logarithms) {
    return Arrays.stream(logarithms).map(Math::exp).toArray();
  }
}
