package dev.wayfield.tools.web.page;

import dev.wayfield.events.Cause;
import dev.wayfield.events.Source;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Counts the answers of the last few whole seconds. */
final class AnswerRates {
  private static final int WINDOW_SECONDS = 5;
  private static final long MAX_LATENCY_MS = 600_000;

  /** A value is null if nothing was seen to compute it from. */
  record Reading(
      double answersPerSecond,
      @Nullable Double tableShare,
      @Nullable Long medianLatencyMs,
      @Nullable Long p99LatencyMs,
      long deadLetters) {}

  private static final class Second {
    long number = Long.MIN_VALUE;
    long answers;
    long routes;
    long fromTables;
    final Histogram latenciesMs = new Histogram(MAX_LATENCY_MS, 2);
  }

  private final Second[] seconds =
      Stream.generate(Second::new).limit(WINDOW_SECONDS + 1).toArray(Second[]::new);
  private long firstSecond = Long.MIN_VALUE;
  private long deadLetters;

  /** Starts counting at the next full second, since this one was only partly seen. */
  void countFrom(long time) {
    firstSecond = Math.floorDiv(time, 1000) + 1;
  }

  void count(AnswerView answer) {
    long number = Math.floorDiv(answer.time(), 1000);
    Second second = seconds[Math.floorMod(number, seconds.length)];
    if (second.number != number) {
      second.number = number;
      second.answers = second.routes = second.fromTables = 0;
      second.latenciesMs.reset();
    }
    second.answers++;
    second.routes += answer.source() == Source.NONE ? 0 : 1;
    second.fromTables += answer.source() == Source.TABLE ? 1 : 0;
    if (answer.cause() == Cause.POSITION && answer.positionTime() != null) {
      long latency = answer.time() - answer.positionTime();
      // Anything else means that the agent keeps a clock of its own.
      if (latency >= 0 && latency <= MAX_LATENCY_MS) {
        second.latenciesMs.recordValue(latency);
      }
    }
  }

  void countDeadLetter() {
    deadLetters++;
  }

  Reading read(long time) {
    long end = Math.floorDiv(time, 1000);
    long start = Math.max(end - WINDOW_SECONDS, firstSecond);
    var sum = new Second();
    for (Second second : seconds) {
      if (second.number >= start && second.number < end) {
        sum.answers += second.answers;
        sum.routes += second.routes;
        sum.fromTables += second.fromTables;
        sum.latenciesMs.add(second.latenciesMs);
      }
    }
    boolean timed = sum.latenciesMs.getTotalCount() > 0;
    return new Reading(
        (double) sum.answers / Math.max(1, end - start),
        sum.routes == 0 ? null : (double) sum.fromTables / sum.routes,
        timed ? sum.latenciesMs.getValueAtPercentile(50) : null,
        timed ? sum.latenciesMs.getValueAtPercentile(99) : null,
        deadLetters);
  }
}
