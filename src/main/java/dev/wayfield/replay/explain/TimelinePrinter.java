package dev.wayfield.replay.explain;

import dev.wayfield.replay.recording.Times;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints paragraphs under a heading for each day, with the time of day in the margin. */
final class TimelinePrinter {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("uuuu-MM-dd '(UTC'xxx')'", Locale.ROOT);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS  ", Locale.ROOT);

  private final Consumer<String> out;
  private final boolean buffered;
  private final List<String> pending = new ArrayList<>();
  private @Nullable LocalDate day;

  /**
   * With {@code buffered}, lines wait for {@link #flush}, and {@link #discardPending} drops them.
   */
  TimelinePrinter(Consumer<String> out, boolean buffered) {
    this.out = out;
    this.buffered = buffered;
  }

  void write(long time, List<String> paragraph) {
    if (paragraph.isEmpty()) {
      return;
    }
    ZonedDateTime local = Times.local(time);
    if (!local.toLocalDate().equals(day)) {
      day = local.toLocalDate();
      note(DAY.format(local));
    }
    String margin = CLOCK.format(local);
    for (String line : paragraph) {
      note(margin + line);
      margin = " ".repeat(margin.length());
    }
  }

  void note(String line) {
    if (buffered) {
      pending.add(line);
    } else {
      out.accept(line);
    }
  }

  void discardPending() {
    if (buffered) {
      pending.clear();
      day = null;
    }
  }

  void flush() {
    pending.forEach(out);
  }
}
