package dev.wayfield.replay.explain;

import static dev.wayfield.events.internal.Descriptions.name;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.replay.playback.EventDescriptions;
import dev.wayfield.replay.playback.LruMap;
import dev.wayfield.replay.playback.RecordedAnswer;
import dev.wayfield.replay.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Explains what happened to one agent. It uses the recorded answers and plans no route itself, so
 * it also works for a recording from another planner revision.
 */
public final class AgentExplainer {
  /** How many recent requests are kept, since an answer may come after newer requests. */
  private static final int REQUESTS_KEPT = 1_000;

  private final Recording recording;
  private final String agent;
  private final TimelinePrinter printer;
  private final MapHistories histories = new MapHistories();
  private final Map<Key, RequestExplainer> explainers = new LruMap<>(REQUESTS_KEPT);
  private final MemberExplainer member;
  private @Nullable RequestExplainer trip;
  private @Nullable RequestExplainer latest;

  /** An id is optional. The requests that reach one planner do so in order. */
  private record Key(int partition, @Nullable String request) {}

  private AgentExplainer(Recording recording, String agent, TimelinePrinter printer) {
    this.recording = recording;
    this.agent = agent;
    this.printer = printer;
    member = new MemberExplainer(agent);
  }

  /** Explains all its requests, line by line. False if the agent is not in the recording. */
  public static boolean explain(Recording recording, String agent, Consumer<String> out) {
    return new AgentExplainer(recording, agent, new TimelinePrinter(out, false))
        .readUntil(Long.MAX_VALUE);
  }

  /** Explains the request that was active at a time, up to that time. False if there was none. */
  public static boolean explainAt(
      Recording recording, String agent, long time, Consumer<String> out) {
    var explainer = new AgentExplainer(recording, agent, new TimelinePrinter(out, true));
    if (!explainer.readUntil(time)) {
      return false;
    }
    RequestExplainer active =
        explainer.trip != null && explainer.trip.isOpen() ? explainer.trip : explainer.latest;
    if (active != null) {
      explainer.printer.write(time, List.of(active.describeLatest()));
    }
    explainer.printer.flush();
    return true;
  }

  private boolean readUntil(long time) {
    histories.start(recording, printer, this::start);
    for (RecordedStep step : recording.stepsUntil(time)) {
      read(step);
    }
    flushRoutineSteps();
    // Waits last only as long as the recording shows them to.
    long end = recording.peek() == null ? recording.time() : time;
    printer.write(end, member.finish(end));
    return latest != null || member.wasMember();
  }

  private void start(Planner planner, int partition) {
    planner.members().forEach(member::start);
    for (Asked asked : planner.open()) {
      if (asked.getRequest().getAgent().equals(agent)) {
        begin(partition, asked);
        printer.note(
            "Before the recording starts, %s asked for %s."
                .formatted(name(agent), EventDescriptions.request(asked.getRequest())));
      }
    }
  }

  private void read(RecordedStep step) {
    int partition = step.getPartition();

    Object body = step.getEntry().getBody();
    histories.apply(step);
    if (body instanceof TargetMoved moved && trip != null) {
      trip.onTargetPosition(moved.getPosition());
    } else if (body instanceof Asked asked && asked.getRequest().getAgent().equals(agent)) {
      flushRoutineSteps();
      if (asked.getRequest().getFollow() || trip == null || !trip.isOpen()) {
        printer.discardPending();
      }
      begin(partition, asked);
      printer.write(recording.time(), List.of(EventDescriptions.entry(step.getEntry()) + "."));
    } else if (body instanceof HandedOver handed
        && handed.getAsked().getRequest().getAgent().equals(agent)) {
      onHandedOver(partition, handed.getAsked());
    }
    List<String> asMember = member.read(step, recording.time());
    if (!asMember.isEmpty()) {
      flushRoutineSteps();
      printer.write(recording.time(), asMember);
    }
    explainAnswers(step);
  }

  private void explainAnswers(RecordedStep step) {
    MapHistory history = histories.of(step.getPartition());
    for (RecordedAnswer sent : RecordedAnswer.of(step)) {
      if (sent.agent().equals(agent) && !sent.isForNoTrip()) {
        RecordedAnswer answer = sent.withoutTraffic();
        RequestExplainer explainer = explainerOf(step.getPartition(), answer);
        explainer.noteMatch(answer, reportedPlace(step.getEntry().getBody(), answer), history);
        if (!explainer.countIfRoutine(answer, recording.time())) {
          flushRoutineSteps();
          printer.write(recording.time(), explainer.describe(answer, history));
        }
      }
    }
  }

  /** The place that an entry reports, if an answer is to it. */
  private static @Nullable Place reportedPlace(Object entry, RecordedAnswer answer) {
    if (entry instanceof Moved moved && answer.cause() != Cause.MAP_CHANGE) {
      return moved.getPosition().getAt();
    }
    if (entry instanceof Reported reported
        && reported.getPosition().getAgent().equals(answer.agent())) {
      return reported.getPosition().getAt();
    }
    if (entry instanceof Asked asked && answer.seq() == 1) {
      AgentPosition position = asked.getPosition();
      Place from = asked.getRequest().getFrom();
      return from == null && position != null ? position.getAt() : from;
    }
    return null;
  }

  private void onHandedOver(int partition, Asked asked) {
    flushRoutineSteps();
    printer.write(recording.time(), List.of("Its trip is coordinated from here on."));
    if (trip != null && trip.isOf(asked)) {
      explainers.put(new Key(partition, asked.getRequest().getId()), trip);
    } else if (trip == null) {
      begin(partition, asked);
    }
  }

  private void begin(int partition, Asked asked) {
    latest = new RequestExplainer(asked);
    explainers.put(new Key(partition, asked.getRequest().getId()), latest);
    if (asked.getRequest().getFollow()) {
      trip = latest;
    }
  }

  private RequestExplainer explainerOf(int partition, RecordedAnswer answer) {
    RequestExplainer explainer =
        explainers.computeIfAbsent(
            new Key(partition, answer.request()), key -> new RequestExplainer(null));
    if (latest == null) {
      latest = explainer;
      trip = explainer;
    }
    // A one-off request with no id of its own may have come in the middle of the trip.
    return trip != null && answer.seq() > 1 && !explainer.isOpen() ? trip : explainer;
  }

  private void flushRoutineSteps() {
    if (trip != null) {
      trip.flushRoutineSteps(printer);
    }
  }
}
