package dev.wayfield.streams.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.deployment.InternalNames;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.fleet.PlannerLag;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.OriginHeader;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.Checkpointer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Runs a planner on one partition of the journal. The passing of time and the configured settings
 * reach the planner through that journal too, so that a replay sees them at the same point.
 */
public final class PlannerProcessor extends AbstractProcessor {
  public static final String NAME = InternalNames.PLANNER;
  static final String BACKLOG = InternalNames.PLANNER_BACKLOG;

  private static final String TAG_HEADER = "tag";
  private static final Duration TIMER_RESOLUTION = Duration.ofMillis(50);
  private static final Duration BATCH_BUDGET = Duration.ofMillis(500);

  /**
   * How long to wait for a tick to be read back. It may be behind a backlog or, with no
   * transactions, lost.
   */
  private static final long TICK_RETRY_MS = 10_000;

  private final PlannerStore store;
  private final Planner planner;
  private final Backlog<JournalEntry> backlog;
  private final Checkpointer checkpointer;
  private final PlannerLag lag = new PlannerLag();
  private final String nextStepSink;
  private final String fullPathSink;
  private final String queryAnswerSink;
  private long noTickBefore;
  private boolean settingsMayDiffer = true;

  PlannerProcessor(InstanceContext instance, ProcessorContext<Object, Object> context) {
    super(NAME, BACKLOG, instance, context);
    nextStepSink = sinkName(NAME, serdes.nextSteps);
    fullPathSink = sinkName(NAME, serdes.fullPaths);
    queryAnswerSink = sinkName(NAME, serdes.queryAnswers);
    store = context.getStateStore(NAME);
    planner = store.activate();
    checkpointer =
        new Checkpointer(
            store.contents(), Planner.REVISION, instance.checkpointInterval().toMillis());
    backlog =
        new Backlog<>(
            new LoggedStore(context.getStateStore(BACKLOG)),
            new VersionedCodec<>(new JournalEntry()),
            BATCH_BUDGET,
            System::nanoTime,
            this::apply);
    context.schedule(TIMER_RESOLUTION, PunctuationType.WALL_CLOCK_TIME, time -> onTime());
  }

  @Override
  void process(Record<byte[], byte[]> record, RecordMetadata origin) {
    backlog.offer(origin.offset(), readInternal(serdes.journal, record), now());
  }

  @Override
  void close() {
    super.close();
    instance.counters().planners().leave(partition(), planner.stats(), planner.fleetStats(now()));
    store.deactivate();
  }

  private void apply(long offset, JournalEntry entry) {
    checkpointer.beforeEntry(offset, entry);
    List<Answer> answers;
    synchronized (store) {
      long start = System.nanoTime();
      answers = planner.apply(entry);
      long tookNanos = System.nanoTime() - start;
      if (planner.plannedRound()) {
        instance.counters().recordRound(tookNanos);
      }
      // The clock stands still within a batch.
      lag.onApplied(entry.getTime(), now() + TimeUnit.NANOSECONDS.toMillis(tookNanos));
    }
    for (int index = 0; index < answers.size(); index++) {
      Answer answer = answers.get(index);
      byte[] origin = new OriginHeader(partition(), offset, index).toHeader();
      QueryAnswer toQuery = answer.queryAnswer();
      if (toQuery == null) {
        publish(answer, origin);
        counts.answer(answer.status(), answer.source(), entry.getTime());
      } else {
        publish(queryAnswerSink, toQuery.getRequest(), toQuery, toQuery.getTag(), origin);
        counts.queryAnswer(toQuery.getStatus());
      }
    }
    planner.handOver(this::journal);
    if (entry.getBody() instanceof Tick) {
      noTickBefore = 0;
    } else if (entry.getBody() instanceof Settings) {
      settingsMayDiffer = true;
    }
    tickIfDue();
  }

  private void publish(Answer answer, byte[] origin) {
    NextStep step = answer.nextStep();
    if (step != null) {
      publish(nextStepSink, answer.agent(), step, step.getTag(), origin);
    }
    FullPath path = answer.fullPath();
    if (path != null) {
      publish(fullPathSink, answer.agent(), path, path.getTag(), origin);
    }
  }

  private void publish(
      String sink, @Nullable String key, EventRecord answer, @Nullable String tag, byte[] origin) {
    var record = new Record<>(key, answer, now());
    if (tag != null && !Limits.isTooLong(tag)) {
      record.headers().add(TAG_HEADER, tag.getBytes(UTF_8));
    }
    record.headers().add(OriginHeader.HEADER, origin);
    send(sink, record);
  }

  private void onTime() {
    backlog.drain(now());
    instance.counters().planners().report(partition(), planner.stats(), planner.fleetStats(now()));
    if (checkpointer.hasPiece()) {
      send(sinkName(NAME, serdes.checkpoints), partition(), checkpointer.nextPiece());
    }
    if (settingsMayDiffer && !planner.settings().equals(instance.settings())) {
      journal(partition(), new JournalEntry(now(), instance.settings()));
    }
    settingsMayDiffer = false;
    tickIfDue();
  }

  private void tickIfDue() {
    long now = now();
    long deadline = planner.nextDeadline();
    long inputTime = inputTime(deadline);
    if (now >= noTickBefore && deadline <= inputTime) {
      journal(partition(), new JournalEntry(now, new Tick(inputTime, lag.lagMs(inputTime))));
      noTickBefore = now + TICK_RETRY_MS;
    }
  }
}
