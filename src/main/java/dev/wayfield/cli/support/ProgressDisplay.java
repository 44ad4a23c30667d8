package dev.wayfield.cli.support;

import java.nio.file.Path;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar on stderr. It appears only on a terminal, after a short delay, and is erased at
 * the end.
 */
public final class ProgressDisplay implements AutoCloseable {
  /** The total of work whose size is not known. */
  public static final long UNKNOWN = -1;

  private static final Duration DELAY = Duration.ofMillis(500);
  private static final int COLUMNS = 79;

  private final Console console;
  private final String task;
  private final long total;
  private final boolean shown;
  private final long startNanos = System.nanoTime();
  private long done;
  private @Nullable ProgressBar bar;

  public ProgressDisplay(Console console, String task, long total) {
    this(console, task, total, console.errIsTerminal());
  }

  /**
   * Shows progress through a file, for a command that prints as it reads. The bar is hidden if
   * stdout is a terminal, where the two would mix.
   */
  public static ProgressDisplay besideOutput(Console console, String task, Path file) {
    long bytes = file.toFile().length();
    return new ProgressDisplay(
        console, task, bytes, bytes > 0 && console.errIsTerminal() && !console.outIsTerminal());
  }

  private ProgressDisplay(Console console, String task, long total, boolean shown) {
    this.console = console;
    this.shown = shown;
    this.task = task;
    this.total = total;
  }

  public synchronized void step() {
    stepTo(done + 1);
  }

  public synchronized void stepTo(long amount) {
    done = amount;
    if (bar != null) {
      bar.stepTo(done);
    } else if (shown && System.nanoTime() - startNanos > DELAY.toNanos()) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(System.nanoTime() - startNanos))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, COLUMNS))
              .build();
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      draw(" ".repeat(COLUMNS));
    }
  }

  private void draw(String line) {
    console.err().print(line + "\r");
    console.err().flush();
  }
}
