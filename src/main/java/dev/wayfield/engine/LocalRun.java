package dev.wayfield.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.intake.InputValidator;
import dev.wayfield.engine.intake.Intake;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.keeper.MapKeeper;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.Checkpointer;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The whole service with no Kafka: one map keeper, one intake and one planner, on the caller's
 * thread. Map changes, expiries among them, are numbered from 1. The clock starts at 0 and is the
 * latest {@code time} read; timers that it passes fire first, each at its own time.
 *
 * <p>For each event or timer, the output is its map status or dead letter, then its answers by
 * agent.
 */
public final class LocalRun {
  /** The end of the year 9999. Holding the clock here keeps deadlines from overflowing. */
  public static final long LATEST_TIME = 253_402_300_799_999L;

  private static final String POSITIONS = "agent-positions";
  private static final String REQUESTS = "route-requests";
  private static final String QUERIES = "queries";

  private final Consumer<EventRecord> out;
  private final Limits limits;
  private final Consumer<JournalEntry> beforeEntry;
  private final Store keeperStore = new MemoryStore();
  private final Store intakeStore = new MemoryStore();
  private final Store plannerStore = new MemoryStore();
  private final List<Answer> answers = new ArrayList<>();
  private BiConsumer<JournalEntry, List<Answer>> afterEntry = (entry, itsAnswers) -> {};
  private @Nullable Settings settingsToWrite;
  private MapKeeper keeper;
  private Intake intake;
  private Planner planner;
  private long clock;
  private long changesRead;
  private long positionsRead;
  private long requestsRead;
  private long queriesRead;

  /** A run with the default settings. */
  public LocalRun(Consumer<EventRecord> out) {
    this(out, Limits.DEFAULTS);
  }

  public LocalRun(Consumer<EventRecord> out, Limits limits) {
    this(out, limits, limits.forPlanner().build());
  }

  public LocalRun(Consumer<EventRecord> out, Limits limits, Settings settings) {
    this(out, limits, settings, entry -> {});
  }

  /**
   * @param beforeEntry sees each journal entry before the planner does, and may call {@link
   *     #restartPlanner}
   */
  public LocalRun(
      Consumer<EventRecord> out, Settings settings, Consumer<JournalEntry> beforeEntry) {
    this(out, Limits.DEFAULTS, settings, beforeEntry);
  }

  private LocalRun(
      Consumer<EventRecord> out,
      Limits limits,
      Settings settings,
      Consumer<JournalEntry> beforeEntry) {
    this.out = out;
    this.limits = limits;
    this.beforeEntry = beforeEntry;
    keeper = restoreKeeper();
    intake = restoreIntake();
    planner = new Planner(plannerStore);
    settingsToWrite = settings.equals(planner.settings()) ? null : settings;
  }

  /** Shows each later journal entry with its answers. */
  public void afterEachEntry(BiConsumer<JournalEntry, List<Answer>> listener) {
    afterEntry = listener;
  }

  /**
   * Takes a map change, position, request or query.
   *
   * @throws IllegalArgumentException for any other event
   */
  public void accept(EventRecord event) {
    if (event instanceof MapChange change) {
      advanceTo(change.getTime());
      keeper.onChange(change, ++changesRead, clock);
    } else if (event instanceof AgentPosition position) {
      advanceTo(position.getTime());
      onPosition(position, positionsRead++);
    } else if (event instanceof RouteRequest request) {
      advanceTo(request.getTime());
      onRequest(request, requestsRead++);
    } else if (event instanceof Query query) {
      advanceTo(query.getTime());
      onQuery(query, queriesRead++);
    } else if (event instanceof VehicleActions) {
      throw new IllegalArgumentException(
          "vehicle-actions are for the VDA 5050 bridge, and no planner reads them");
    } else {
      throw new IllegalArgumentException(
          "a %s is an answer; the input is map changes, positions, requests and queries"
              .formatted(event.getSchema().getName()));
    }
    flush();
  }

  /** Moves the clock to this time, if it is later, and runs all that is due. */
  public void sync(@Nullable Long time) {
    advanceTo(time);
    flush();
  }

  /** Ends the input: changes that lack parts are refused, and waiting one-off requests expire. */
  public void finish() {
    keeper.onEndOfInput();
    answers.addAll(planner.expireWaiting());
    flush();
  }

  /** The planner, for reading. A restart replaces it. */
  public Planner planner() {
    return planner;
  }

  /** Between events, a copy of the planner's state, from which a recording can start. */
  public List<CheckpointPiece> checkpoint() {
    return Checkpointer.copy(plannerStore, 0, clock, Planner.REVISION);
  }

  /** Between events, throws away the three state machines and restores them from their stores. */
  public void restart() {
    keeper = restoreKeeper();
    intake = restoreIntake();
    intake.forgetIdle(clock);
    restartPlanner();
  }

  /** Restores the planner alone, which is also possible between the entries of one event. */
  public void restartPlanner() {
    planner = new Planner(plannerStore);
  }

  private MapKeeper restoreKeeper() {
    return new MapKeeper(
        keeperStore,
        Partitioning.SINGLE,
        limits,
        MapKeeper.WITHOUT_REGISTRY,
        (partition, entry) -> apply(entry),
        out::accept);
  }

  private Intake restoreIntake() {
    return new Intake(
        intakeStore,
        Partitioning.SINGLE,
        0,
        limits.getInt(Limit.AGENTS),
        (partition, entry) -> apply(entry),
        Intake.Peers.NONE);
  }

  private void onPosition(AgentPosition position, long offset) {
    AgentPosition timed = InputValidator.timed(position, clock);
    InputValidator.fault(timed, clock, limits)
        .or(() -> faultOf(() -> intake.onPosition(timed, clock)))
        .ifPresent(
            reason ->
                out.accept(deadLetter(POSITIONS, offset, position.getAgent(), position, reason)));
  }

  private void onRequest(RouteRequest request, long offset) {
    InputValidator.fault(request, limits)
        .or(() -> faultOf(() -> intake.onRequest(request, clock)))
        .ifPresent(
            reason ->
                out.accept(deadLetter(REQUESTS, offset, request.getAgent(), request, reason)));
  }

  private void onQuery(Query query, long offset) {
    String key = requireNonNullElse(query.getId(), "");
    InputValidator.fault(query, limits)
        .or(() -> faultOf(() -> intake.onQuery(query, clock)))
        .ifPresent(reason -> out.accept(deadLetter(QUERIES, offset, key, query, reason)));
  }

  private static Optional<String> faultOf(Runnable input) {
    try {
      input.run();
      return Optional.empty();
    } catch (Intake.Failed failed) {
      return Optional.of(failed.reason());
    }
  }

  private void advanceTo(@Nullable Long time) {
    if (settingsToWrite != null) {
      // No timer is set yet, so the journal can start at the first time that is given.
      clock = time == null ? clock : Math.max(clock, Math.min(time, LATEST_TIME));
      apply(new JournalEntry(clock, settingsToWrite));
      settingsToWrite = null;
    }
    if (time == null || time <= clock) {
      return;
    }
    long until = Math.min(time, LATEST_TIME);
    for (long due = nextDeadline(); due <= until; due = nextDeadline()) {
      clock = Math.max(clock, due);
      if (planner.nextDeadline() > clock) {
        keeper.abandonUploads(clock);
        keeper.onTime(clock).ifPresent(lift -> keeper.onChange(lift, ++changesRead, clock));
      }
      flush();
    }
    clock = until;
    while (intake.forgetIdle(clock)) {
      // The service spreads this over time, but here nothing else is waiting.
    }
  }

  private long nextDeadline() {
    return NumberUtils.min(
        keeper.nextDeadline(), keeper.nextUploadDeadline(), planner.nextDeadline());
  }

  /** Ticks until the planner has nothing due, and then emits the answers. */
  private void flush() {
    while (planner.nextDeadline() <= clock) {
      apply(new JournalEntry(clock, new Tick()));
    }
    answers.sort(Comparator.comparing(Answer::agent));
    for (Answer answer : answers) {
      if (answer.nextStep() != null) {
        out.accept(answer.nextStep());
      }
      if (answer.fullPath() != null) {
        out.accept(answer.fullPath());
      }
      if (answer.queryAnswer() != null) {
        out.accept(answer.queryAnswer());
      }
    }
    answers.clear();
  }

  private void apply(JournalEntry entry) {
    beforeEntry.accept(entry);
    List<Answer> itsAnswers = planner.apply(entry);
    answers.addAll(itsAnswers);
    afterEntry.accept(entry, itsAnswers);
    planner.handOver((partition, handedOver) -> apply(handedOver));
  }

  private static <T extends EventRecord> DeadLetter deadLetter(
      String topic, long offset, String name, T event, String reason) {
    ByteBuffer key = ByteBuffer.wrap(name.getBytes(UTF_8));
    ByteBuffer value = ByteBuffer.wrap(new AvroCodec<>(event).encode(event));
    return new DeadLetter(topic, 0, offset, key, value, List.of(), reason, false);
  }
}
