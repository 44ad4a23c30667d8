package dev.wayfield.engine.limits;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.text.Spelling;
import dev.wayfield.map.MapException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A value for each {@link Limit}. They apply to new input only, so lowering one does not affect
 * what was accepted before.
 */
public final class Limits {
  /** With names this long, every record still fits Kafka's limit of 1 MiB. */
  public static final int MAX_NAME_LENGTH = 1_000;

  /** The most bytes of a request or map change in one entry, which leaves room for the rest. */
  public static final int MAX_PAYLOAD_BYTES = 800_000;

  /** How long a one-off request or a query waits for a position or a map version. */
  public static final long REQUEST_WAIT_MS = 30_000;

  /** For one planner in this JVM's heap. */
  public static final Limits DEFAULTS = of(Map.of());

  /** For a user's own files on their own machine, where there is no service to protect. */
  public static final Limits HIGHEST = each(limit -> limit.highest);

  private final Map<Limit, Long> values;

  private Limits(Map<Limit, Long> values) {
    this.values = values;
  }

  private static Limits each(ToLongFunction<Limit> value) {
    Map<Limit, Long> values = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      values.put(limit, value.applyAsLong(limit));
    }
    return new Limits(values);
  }

  /** The defaults for a heap that must hold all the planners. */
  public static Limits forHeap(long heapBytes, Partitioning partitioning) {
    return each(
        limit -> {
          long most = limit.mostFor(heapBytes, partitioning).orElse(limit.byDefault);
          return Math.max(limit.lowest, Math.min(limit.byDefault, most));
        });
  }

  /**
   * The defaults for one planner, with these in their place.
   *
   * @throws IllegalArgumentException for an unknown label, or a value out of its range
   */
  public static Limits of(Map<String, Long> byLabel) {
    return of(byLabel, Partitioning.SINGLE);
  }

  public static Limits of(Map<String, Long> byLabel, Partitioning partitioning) {
    Limits limits = forHeap(Runtime.getRuntime().maxMemory(), partitioning);
    for (Map.Entry<String, Long> given : byLabel.entrySet()) {
      limits = limits.with(labelled(given.getKey()), given.getValue());
    }
    return limits;
  }

  public Limits with(Limit limit, long value) {
    if (value < limit.lowest || value > limit.highest) {
      throw new IllegalArgumentException(
          "the limit %s runs from %s to %s, and cannot be %s"
              .formatted(limit.label(), limit.lowest, limit.highest, value));
    }
    return each(other -> other == limit ? value : get(other));
  }

  public long get(Limit limit) {
    return requireNonNull(values.get(limit));
  }

  /** For the limits whose highest value fits an int. */
  public int getInt(Limit limit) {
    return Math.toIntExact(get(limit));
  }

  public String refusal(Limit limit, String found) {
    return limit.refusal(found, get(limit));
  }

  /**
   * Refuses a map change if {@code count} is past a limit.
   *
   * @param found says what has that count, with {@code %s} in its place
   */
  public void check(Limit limit, long count, String found) {
    if (count > get(limit)) {
      throw new MapException(refusal(limit, found.replace("%s", Long.toString(count))));
    }
  }

  /**
   * The limits that a planner applies. They reach it through its journal, so a replay sees them
   * too.
   */
  public Settings.Builder forPlanner() {
    return Settings.newBuilder()
        .setMaxOpenRequestBytes(get(Limit.OPEN_REQUEST_BYTES))
        .setMaxOpenQueryBytes(get(Limit.OPEN_QUERY_BYTES))
        .setMaxQueryPlaces(getInt(Limit.QUERY_PLACES))
        .setMaxMatrixEntries(getInt(Limit.MATRIX_ENTRIES))
        .setMaxVia(getInt(Limit.VIA))
        .setMaxWaitingRequests(getInt(Limit.WAITING_REQUESTS))
        .setMaxNameLength(getInt(Limit.NAME_LENGTH))
        .setMaxAnswerBytes(getInt(Limit.ANSWER_BYTES));
  }

  /** Whether a name is longer than any setting allows. */
  public static boolean isTooLong(@Nullable String name) {
    return name != null && name.length() > MAX_NAME_LENGTH;
  }

  private static Limit labelled(String label) {
    for (Limit limit : Limit.values()) {
      if (limit.label().equals(label)) {
        return limit;
      }
    }
    List<String> labels = Arrays.stream(Limit.values()).map(Limit::label).toList();
    throw new IllegalArgumentException(
        "there is no limit '" + label + "'; " + Spelling.hint(label, labels));
  }
}
