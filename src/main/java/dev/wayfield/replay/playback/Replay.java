package dev.wayfield.replay.playback;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.replay.recording.RecordingException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a recording again, with a planner for each journal partition. */
public final class Replay {
  private final Recording recording;
  private final List<Planner> planners;
  private final BitSet stopped = new BitSet();
  private long lastTime = Long.MAX_VALUE;
  private long lastVersion = Long.MAX_VALUE;

  /**
   * One journal entry, run again.
   *
   * @param time never decreases from one step to the next
   * @param recorded the entry, with the answers that were really sent
   * @param answers what the planner says now
   */
  public record Step(long time, RecordedStep recorded, List<Answer> answers) {}

  /**
   * Starts the planners from the recording's starting states.
   *
   * @throws RecordingException if this planner cannot read those
   */
  public Replay(Recording recording) {
    this.recording = recording;
    try {
      planners =
          IntStream.range(0, recording.header().getPartitions())
              .mapToObj(partition -> new Planner(recording.startingState(partition)))
              .toList();
    } catch (RuntimeException e) {
      throw new RecordingException(
          "the recording's starting state cannot be read: " + e.getMessage(), e);
    }
  }

  /** Ends the replay after the steps of this time. A later call may let it go on. */
  public void stopAfterTime(long time) {
    lastTime = time;
  }

  /** Ends each planner's replay where a later map change would reach it. */
  public void stopAfterVersion(long version) {
    for (Planner planner : planners) {
      for (String map : planner.mapNames()) {
        if (planner.version(map) > version) {
          throw new RecordingException(
              "the recording starts after version %d: there, %s is already at version %d"
                  .formatted(version, Descriptions.name(map), planner.version(map)));
        }
      }
    }
    lastVersion = version;
  }

  /** Runs the remaining steps lazily, up to the end or the set limit. */
  public Stream<Step> steps() {
    return Stream.iterate(next(), Objects::nonNull, previous -> next());
  }

  /** Runs the next step. Null at the end. */
  public @Nullable Step next() {
    while (stopped.cardinality() < planners.size()) {
      RecordedStep step = recording.peek();
      if (step == null || step.getEntry().getTime() > lastTime) {
        break;
      }
      recording.next();
      if (ChangeAssembler.version(step.getEntry()) > lastVersion) {
        stopped.set(step.getPartition());
      }
      if (!stopped.get(step.getPartition())) {
        return new Step(recording.time(), step, answersTo(step));
      }
    }
    return null;
  }

  /** A planner catches its own faults, so an exception means that the entry is malformed. */
  private List<Answer> answersTo(RecordedStep step) {
    try {
      return planner(step.getPartition()).apply(step.getEntry());
    } catch (RuntimeException e) {
      throw RecordingException.malformed(step, e);
    }
  }

  Planner planner(int partition) {
    return planners.get(partition);
  }

  public List<Planner> planners() {
    return planners;
  }

  /** For each map, the planner with its oldest version. The steps to come bring all later ones. */
  public SortedMap<String, Planner> furthestBehind() {
    SortedMap<String, Planner> sources = new TreeMap<>();
    for (Planner planner : planners) {
      for (String map : planner.mapNames()) {
        sources.merge(map, planner, BinaryOperator.minBy(byVersionOf(map)));
      }
    }
    return sources;
  }

  /** For each map, the planner with its newest version, unless that version removed it. */
  public SortedMap<String, Planner> furthestAhead() {
    SortedMap<String, Planner> sources = furthestBehind();
    sources.replaceAll((map, behind) -> Collections.max(planners, byVersionOf(map)));
    sources.entrySet().removeIf(source -> source.getValue().map(source.getKey()) == null);
    return sources;
  }

  private static Comparator<Planner> byVersionOf(String map) {
    return Comparator.comparingLong(planner -> planner.version(map));
  }

  /** The step that a recording would hold for an entry that gave these answers. */
  public static RecordedStep asRecorded(
      int partition, long offset, JournalEntry entry, List<Answer> answers) {
    List<NextStep> nextSteps = new ArrayList<>();
    List<FullPath> fullPaths = new ArrayList<>();
    List<QueryAnswer> queryAnswers = new ArrayList<>();
    for (Answer answer : answers) {
      if (answer.queryAnswer() != null) {
        queryAnswers.add(answer.queryAnswer());
      }
      if (answer.nextStep() != null) {
        nextSteps.add(answer.nextStep());
      }
      if (answer.fullPath() != null) {
        fullPaths.add(answer.fullPath());
      }
    }
    return new RecordedStep(partition, offset, entry, nextSteps, fullPaths, queryAnswers);
  }
}
