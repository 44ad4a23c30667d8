package dev.wayfield.replay.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static final long EVENING = local("2026-01-15T23:30");

  @ParameterizedTest
  @CsvSource({
    "23:00, 2026-01-15T23:00, 59999",
    "0:10:05, 2026-01-16T00:10:05, 999",
    "2026-01-14, 2026-01-14T00:00, 86399999",
    "2026-01-14 09:00:01.250, 2026-01-14T09:00:01.250, 0"
  })
  void aTimeOfDayFallsWithinTheRecording(String text, String meant, long lengthMs) {
    assertThat(Times.startWithin(text, EVENING)).isEqualTo(local(meant));
    assertThat(Times.endWithin(text, EVENING)).isEqualTo(local(meant) + lengthMs);
  }

  @Test
  void onAClusterItLiesInThePast() {
    assertThat(Times.startBefore("23:45", EVENING)).isEqualTo(local("2026-01-14T23:45"));
    assertThat(Times.startBefore("90m", EVENING)).isEqualTo(local("2026-01-15T22:00"));
  }

  @Test
  void aSpanOnAClusterTakesInItsWholeLastMinute() {
    long start = local("2026-01-10T23:50");
    assertThat(Times.endBefore("0:10", start, EVENING)).isEqualTo(local("2026-01-11T00:10:59.999"));
    assertThat(Times.endBefore("23:50", start, EVENING))
        .isEqualTo(local("2026-01-10T23:50:59.999"));
    assertThat(Times.endBefore("90m", start, EVENING)).isEqualTo(local("2026-01-15T22:00"));
  }

  @Test
  void whatIsPrintedCanBeGivenBack() {
    assertThat(Times.startWithin(Times.format(EVENING + 7), 0)).isEqualTo(EVENING + 7);
    assertThat(Times.startWithin("1970-01-01T02:00:01+02:00", EVENING)).isEqualTo(1_000);
    assertThatThrownBy(() -> Times.startWithin("25:00", 0)).hasMessageContaining("is no time");
  }

  private static long local(String time) {
    return LocalDateTime.parse(time).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
  }
}
