package dev.wayfield.streams.metrics;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * An instance's counters. They outlive its tasks, so they never fall. Work is counted when its
 * transaction commits, so work that is aborted and redone counts once.
 */
public final class InstanceCounters {
  public enum Event {
    STALE_POSITION,
    DEAD_LETTER,
    CHANGE_ACCEPTED,
    CHANGE_REFUSED,
    KEEPER_FAULT,
    INTAKE_FAULT
  }

  private final Map<Event, LongAdder> events = forEach(Event.class, LongAdder::new);
  private final Map<Status, Map<Source, LongAdder>> answers =
      forEach(Status.class, () -> forEach(Source.class, LongAdder::new));
  private final Map<Status, LongAdder> queryAnswers = forEach(Status.class, LongAdder::new);
  private final List<LongConsumer> latencyListeners = new CopyOnWriteArrayList<>();
  private final List<LongConsumer> roundListeners = new CopyOnWriteArrayList<>();
  private final PlannerStatistics planners = new PlannerStatistics();
  private final DeadLetterLog deadLetterLog = new DeadLetterLog();

  @SuppressWarnings("ThreadLocalUsage") // Instances may share a JVM, and each has its own counts.
  private final ThreadLocal<TransactionCounts> byThread =
      ThreadLocal.withInitial(TransactionCounts::new);

  private volatile boolean awaitsCommits;

  /** From now on, work is counted only when a producer reports its transaction's commit. */
  public void awaitCommits() {
    awaitsCommits = true;
  }

  /** The calling thread's counts. All its tasks share them, as they share a transaction. */
  public TransactionCounts ofThisThread() {
    return byThread.get();
  }

  /** What each {@link Planner} of this instance holds and has done. */
  public PlannerStatistics planners() {
    return planners;
  }

  public DeadLetterLog deadLetterLog() {
    return deadLetterLog;
  }

  public long count(Event event) {
    return counter(event).sum();
  }

  long answers(Status status, Source source) {
    return counter(status, source).sum();
  }

  long queryAnswers(Status status) {
    return requireNonNull(queryAnswers.get(status)).sum();
  }

  /** Tells {@code listener} the milliseconds from each answer's journal entry to its commit. */
  void onLatency(LongConsumer listener) {
    latencyListeners.add(listener);
  }

  /** A planner took this long over an entry in which it planned a fleet's round. */
  public void recordRound(long nanos) {
    roundListeners.forEach(listener -> listener.accept(nanos));
  }

  void onRound(LongConsumer listener) {
    roundListeners.add(listener);
  }

  private LongAdder counter(Event event) {
    return requireNonNull(events.get(event));
  }

  private LongAdder counter(Status status, Source source) {
    return requireNonNull(requireNonNull(answers.get(status)).get(source));
  }

  /** An enum map is an array, so finding a counter takes no hashing. */
  private static <K extends Enum<K>, V> Map<K, V> forEach(Class<K> keys, Supplier<V> value) {
    Map<K, V> map = new EnumMap<>(keys);
    EnumSet.allOf(keys).forEach(key -> map.put(key, value.get()));
    return map;
  }

  /** What one thread has done in its open transaction. Its lists are reused. */
  public final class TransactionCounts {
    private final List<LongAdder> uncommitted = new ArrayList<>();
    private final LongArrayList entryTimes = new LongArrayList();

    public void count(Event event) {
      add(counter(event));
    }

    public void answer(Status status, Source source, long entryTime) {
      entryTimes.add(entryTime);
      add(counter(status, source));
    }

    public void queryAnswer(Status status) {
      add(requireNonNull(queryAnswers.get(status)));
    }

    public void onCommit() {
      long now = System.currentTimeMillis();
      for (int listener = 0; listener < latencyListeners.size(); listener++) {
        for (int index = 0; index < entryTimes.size(); index++) {
          // Another instance, whose clock may be ahead, can have written the entry.
          latencyListeners.get(listener).accept(Math.max(0, now - entryTimes.getLong(index)));
        }
      }
      uncommitted.forEach(LongAdder::increment);
      discard();
    }

    public void discard() {
      uncommitted.clear();
      entryTimes.clear();
    }

    private void add(LongAdder counter) {
      uncommitted.add(counter);
      if (!awaitsCommits) {
        onCommit();
      }
    }
  }
}
