package dev.wayfield.replay;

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
    "2026-01-14 09:00:01.250, 2026-01-14T09:00:01.250, 0"
  })
  void aTimeOfDayFallsWithinTheRecording(String text, String meant, long lengthMs) {
    assertThat(Times.parseWithin(text, EVENING)).isEqualTo(local(meant));
    assertThat(Times.lengthMs(text)).isEqualTo(lengthMs);
  }

  @Test
  void onAClusterItLiesInThePast() {
    assertThat(Times.parseBefore("23:45", EVENING)).isEqualTo(local("2026-01-14T23:45"));
    assertThat(Times.parseBefore("90m", EVENING)).isEqualTo(local("2026-01-15T22:00"));
    assertThat(Times.parseEnd("0:10", local("2026-01-10T23:50"), EVENING))
        .isEqualTo(local("2026-01-11T00:10"));
  }

  @Test
  void whatIsPrintedCanBeGivenBack() {
    assertThat(Times.parseWithin(Times.format(EVENING + 7), 0)).isEqualTo(EVENING + 7);
    assertThat(Times.parseWithin("1970-01-01T02:00:01+02:00", EVENING)).isEqualTo(1_000);
    assertThatThrownBy(() -> Times.parseWithin("25:00", 0)).hasMessageContaining("is no time");
  }

  private static long local(String time) {
    return LocalDateTime.parse(time).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
  }
}
