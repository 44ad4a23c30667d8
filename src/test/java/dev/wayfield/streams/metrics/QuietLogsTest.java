package dev.wayfield.streams.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class QuietLogsTest {
  private record From(String topic, int partition, long offset) implements RecordMetadata {}

  @Test
  void anOutageIsOneWarningAReminderEveryFiveMinutesAndALineWhenItEnds() {
    var outage = new OutageLog("k:9092");
    List<String> lines =
        linesOf(
            OutageLog.class,
            () -> {
              outage.onSuccess(0);
              for (long second = 10; second < 700; second++) {
                outage.onFailure("no answer", 1000 * second);
              }
              outage.onSuccess(700_000);
              outage.onSuccess(701_000);
            });
    assertThat(lines)
        .containsExactly(
            "Kafka at k:9092 is out of reach (no answer). Answers wait until it is back.",
            "Kafka at k:9092 is still out of reach after 5 minutes (no answer).",
            "Kafka at k:9092 is still out of reach after 10 minutes (no answer).",
            "Kafka at k:9092 is back after 11 minutes 30 seconds.");
  }

  @Test
  void aFloodOfDeadLettersIsSixLinesAMinute() {
    var log = new DeadLetterLog();
    List<String> lines =
        linesOf(
            DeadLetterLog.class,
            () -> {
              for (int offset = 0; offset < 1200; offset++) {
                log.add(new From("t", 0, offset), "x".repeat(2000), 100L * offset);
              }
              log.endWindowIfDue(120_000);
              log.endWindowIfDue(240_000);
            });
    assertThat(lines).hasSize(12).allMatch(line -> line.length() < 400);
    assertThat(lines.get(6)).startsWith("A dead letter from t, partition 0, offset 600: xxx");
    assertThat(List.of(lines.get(5), lines.get(11))).allMatch(line -> line.contains(": 595."));
  }

  private static List<String> linesOf(Class<?> source, Runnable action) {
    var logger = (Logger) LoggerFactory.getLogger(source);
    var heard = new ListAppender<ILoggingEvent>();
    heard.start();
    logger.addAppender(heard);
    logger.setLevel(Level.WARN);
    logger.setAdditive(false);
    try {
      action.run();
    } finally {
      logger.detachAppender(heard);
      logger.setLevel(null);
      logger.setAdditive(true);
    }
    return heard.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
  }
}
