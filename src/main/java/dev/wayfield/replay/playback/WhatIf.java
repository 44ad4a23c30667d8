package dev.wayfield.replay.playback;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.recording.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recording twice, side by side: as it was, and without some map changes. Agents move as
 * they really did in both, so routes are compared from the same places. The traffic that a fleet
 * would have had cannot be known, so its grants are not compared.
 */
public final class WhatIf {
  private static final double SAME_COST = 1e-6;

  private final Replay asItWas;
  private final Replay without;
  private final Recording recording;
  private final Set<Long> leftOut;
  private final Selection selection;
  private final Map<Key, Pair> latest = new LruMap<>(LruMap.AGENTS);
  private final List<Pair> differing = new ArrayList<>();
  private final QueryComparison queries = new QueryComparison();
  private long requests;

  /**
   * A request whose answers differ between the runs, at the moment when they differed most.
   *
   * @param saving how much cheaper its route is without the change; infinite if only one has any
   */
  public record Difference(
      String agent,
      @Nullable String request,
      long time,
      String from,
      String asItWas,
      String without,
      double saving) {}

  private record Key(int partition, String agent, @Nullable String request) {}

  /** The latest answers to one request in the two runs. */
  private static final class Pair {
    @Nullable RecordedAnswer asItWas;
    @Nullable RecordedAnswer without;
    @Nullable Difference largest;
  }

  public WhatIf(Recording recording, Set<Long> leftOutVersions, Selection selection) {
    this.recording = recording;
    this.leftOut = leftOutVersions;
    this.selection = selection;
    asItWas = new Replay(recording);
    without = new Replay(recording);
  }

  /** Runs to the end of the selection. The largest differences come first. */
  public List<Difference> run() {
    for (RecordedStep step : recording.stepsUntil(selection.to())) {
      run(step.getPartition(), withEveryAnswer(step.getEntry()));
    }
    return differing.stream()
        .map(pair -> Objects.requireNonNull(pair.largest))
        .sorted(Comparator.comparingDouble(difference -> -Math.abs(difference.saving())))
        .toList();
  }

  /** How many requests were compared. */
  public long requests() {
    return requests;
  }

  public QueryComparison queries() {
    return queries;
  }

  private void run(int partition, JournalEntry entry) {
    if (entry.getBody() instanceof Asked asked) {
      // Ids may be absent or used again.
      latest.remove(new Key(partition, asked.getRequest().getAgent(), asked.getRequest().getId()));
    } else if (entry.getBody() instanceof HandedOver handed) {
      moveTo(partition, handed.getAsked().getRequest());
    }
    long version = ChangeAssembler.version(entry);
    JournalEntry other =
        leftOut.contains(version)
            ? new JournalEntry(entry.getTime(), new MapChanged(version, null))
            : entry;
    List<RecordedAnswer> actual = replies(asItWas, partition, entry);
    List<RecordedAnswer> hypothetical = replies(without, partition, other);
    if (!selection.hasTime(recording.time())) {
      return;
    }
    Set<Pair> answered = new LinkedHashSet<>();
    actual.forEach(answer -> pairOf(partition, answer, answered).asItWas = answer);
    hypothetical.forEach(answer -> pairOf(partition, answer, answered).without = answer);
    answered.forEach(this::compare);
  }

  private void moveTo(int partition, RouteRequest trip) {
    for (int other = 0; other < recording.header().getPartitions(); other++) {
      Pair pair = latest.remove(new Key(other, trip.getAgent(), trip.getId()));
      if (pair != null) {
        latest.put(new Key(partition, trip.getAgent(), trip.getId()), pair);
      }
    }
  }

  private List<RecordedAnswer> replies(Replay run, int partition, JournalEntry entry) {
    RecordedStep step = Replay.asRecorded(partition, 0, entry, run.planner(partition).apply(entry));
    for (QueryAnswer answer : step.getQueryAnswers()) {
      if (selection.hasTime(recording.time()) && selection.hasAnswer(answer)) {
        queries.add(partition, answer, run.equals(asItWas), recording.time());
      }
    }
    return RecordedAnswer.of(step).stream()
        .filter(answer -> selection.has(answer.agent(), answer.map()))
        .filter(answer -> !answer.isForNoTrip())
        .map(answer -> answer.withoutTraffic().withoutPath())
        .toList();
  }

  private Pair pairOf(int partition, RecordedAnswer answer, Set<Pair> answered) {
    Pair pair =
        latest.computeIfAbsent(
            new Key(partition, answer.agent(), answer.request()),
            key -> {
              requests++;
              return new Pair();
            });
    answered.add(pair);
    return pair;
  }

  private void compare(Pair pair) {
    RecordedAnswer actual = pair.asItWas;
    RecordedAnswer hypothetical = pair.without;
    RecordedAnswer either = Objects.requireNonNull(actual != null ? actual : hypothetical);
    double saving = saving(actual, hypothetical);
    Difference largest = pair.largest;
    if (Double.isNaN(saving)
        || (largest != null && Math.abs(saving) <= Math.abs(largest.saving()) * (1 + SAME_COST))) {
      return;
    }
    if (largest == null) {
      differing.add(pair);
    }
    pair.largest =
        new Difference(
            either.agent(),
            either.request(),
            recording.time(),
            Descriptions.place(either.from()),
            outcome(actual),
            outcome(hypothetical),
            saving);
  }

  private static String outcome(@Nullable RecordedAnswer answer) {
    return answer == null ? "no new route" : answer.outcome();
  }

  /** NaN if the two answers agree, or start from different places. */
  private static double saving(
      @Nullable RecordedAnswer actual, @Nullable RecordedAnswer hypothetical) {
    if (actual == null || hypothetical == null) {
      // The trip began before the recording, and only one run has answered it so far.
      return 0;
    }
    if (!Objects.equals(actual.from(), hypothetical.from())) {
      return Double.NaN;
    }
    Double was = actual.cost();
    Double wouldBe = hypothetical.cost();
    if (actual.status() != hypothetical.status() && reaches(actual) != reaches(hypothetical)) {
      return reaches(hypothetical) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
    if (was != null
        && wouldBe != null
        && Math.abs(was - wouldBe) > SAME_COST * Math.max(was, wouldBe)) {
      return was - wouldBe;
    }
    return actual.status() == hypothetical.status() ? Double.NaN : 0;
  }

  private static boolean reaches(RecordedAnswer answer) {
    return answer.status() == Status.OK || answer.status() == Status.ARRIVED;
  }

  /** A next step for each position keeps the costs of both runs up to date. */
  private static JournalEntry withEveryAnswer(JournalEntry entry) {
    if (entry.getBody() instanceof Asked asked
        && asked.getRequest().getAnswer() == AnswerKind.FULL_PATH) {
      asked.getRequest().setAnswer(AnswerKind.BOTH);
    }
    return entry;
  }
}
