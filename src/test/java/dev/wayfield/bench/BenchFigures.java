package dev.wayfield.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** The statistics of the benchmarks, and the Markdown in which they are printed. */
final class BenchFigures {
  /** gdx-ai adds up in floats. */
  private static final double SAME_COST = 1e-4;

  private BenchFigures() {}

  static void requireSameCost(double ours, double theirs) {
    if (ours != theirs && !(Math.abs(ours - theirs) <= SAME_COST * ours)) {
      throw new IllegalStateException("we found cost " + ours + ", but the peer " + theirs);
    }
  }

  static double median(double... values) {
    return StatUtils.percentile(values, 50);
  }

  static double micros(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - start) / 1e3;
  }

  /** The time that this thread spends on a processor, which other programs disturb less. */
  static double processorMicros(Runnable work) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    work.run();
    return (double) (threads.getCurrentThreadCpuTime() - start) / 1e3;
  }

  static void table(String title, String... columns) {
    System.out.println("\n### " + title + "\n");
    row((Object[]) columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(BenchFigures::show)
            .collect(Collectors.joining(" | ", "| ", " |")));
  }

  private static String show(Object cell) {
    if (cell instanceof Double number) {
      return String.format(
          Locale.ROOT, number < 1 ? "%.3f" : number < 100 ? "%.1f" : "%,.0f", number);
    }
    return cell.toString().replaceAll("^\\w+/|\\.map", "");
  }
}
