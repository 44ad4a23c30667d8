package dev.wayfield.replay;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lays out a story: a heading for each day, and the time of day beside each paragraph. */
final class Diary {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("uuuu-MM-dd '(UTC'xxx')'", Locale.ROOT);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS  ", Locale.ROOT);

  private final Consumer<String> out;
  private final boolean lastPageOnly;
  private final List<String> page = new ArrayList<>();
  private @Nullable LocalDate day;

  /** With {@code lastPageOnly}, lines wait for {@link #publish}, and a new page drops them. */
  Diary(Consumer<String> out, boolean lastPageOnly) {
    this.out = out;
    this.lastPageOnly = lastPageOnly;
  }

  void write(long time, List<String> paragraph) {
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
    if (lastPageOnly) {
      page.add(line);
    } else {
      out.accept(line);
    }
  }

  void turnPage() {
    if (lastPageOnly) {
      page.clear();
      day = null;
    }
  }

  void publish() {
    page.forEach(out);
  }
}
