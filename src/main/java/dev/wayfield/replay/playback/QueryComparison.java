package dev.wayfield.replay.playback;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.recording.Times;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the answers that two runs give to the same queries, and describes those that differ. */
public final class QueryComparison {
  private static final double SAME_COST = 1e-6;

  private record Key(int partition, @Nullable String request, @Nullable String map) {}

  /** The runs may take different numbers of steps, so either answer can come first. */
  private record Unpaired(Deque<QueryAnswer> actual, Deque<QueryAnswer> hypothetical) {}

  private final Map<Key, Unpaired> unpaired = new HashMap<>();
  private final List<String> differences = new ArrayList<>();
  private long count;

  void add(int partition, QueryAnswer answer, boolean isActual, long time) {
    var key = new Key(partition, answer.getRequest(), answer.getMap());
    Unpaired answers =
        unpaired.computeIfAbsent(
            key, unused -> new Unpaired(new ArrayDeque<>(), new ArrayDeque<>()));
    (isActual ? answers.actual : answers.hypothetical).add(answer);
    if (!answers.actual.isEmpty() && !answers.hypothetical.isEmpty()) {
      count++;
      String name =
          answer.getRequest() == null
              ? "a query"
              : "query " + Descriptions.name(answer.getRequest());
      difference(answers.actual.remove(), answers.hypothetical.remove())
          .ifPresent(how -> differences.add(name + " at " + Times.format(time) + ": " + how));
    }
    if (answers.actual.isEmpty() && answers.hypothetical.isEmpty()) {
      unpaired.remove(key);
    }
  }

  /** How many queries both runs have answered. */
  public long count() {
    return count;
  }

  /** A line for each query whose answers differ, in order of time. */
  public List<String> differences() {
    return differences;
  }

  private static Optional<String> difference(QueryAnswer actual, QueryAnswer hypothetical) {
    if (!outcome(actual).equals(outcome(hypothetical))) {
      return Optional.of(outcome(actual) + ", would be " + outcome(hypothetical));
    }
    List<Double> was = entries(actual);
    List<Double> wouldBe = entries(hypothetical);
    long changed =
        IntStream.range(0, was.size())
            .filter(i -> Math.abs(was.get(i) - wouldBe.get(i)) > SAME_COST * Math.abs(was.get(i)))
            .count();
    return changed == 0
        ? Optional.empty()
        : Optional.of(changed + " of " + outcome(actual) + " would differ");
  }

  private static String outcome(QueryAnswer answer) {
    Reach reach = answer.getReach();
    if (answer.getStatus() != Status.OK) {
      return answer.getStatus().name();
    }
    return reach == null
        ? Descriptions.count(entries(answer).size(), "entry")
        : "a reach of " + reach.getCount();
  }

  /** No route is -1. */
  private static List<Double> entries(QueryAnswer answer) {
    return answer.getCosts().stream()
        .flatMap(List::stream)
        .map(cost -> requireNonNullElse(cost, -1.0))
        .toList();
  }
}
