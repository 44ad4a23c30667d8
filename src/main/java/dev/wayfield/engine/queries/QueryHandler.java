package dev.wayfield.engine.queries;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.RequestHandler;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.trips.TripFault;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.StoredQuery;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.state.BufferedStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The planner's handler of queries. A new query gets one step of work at once, which is enough for
 * most. The others are worked off one at a time, a step at each tick, so trips are answered in
 * between.
 *
 * <p>An answer is right for one version of its map. If an edit comes while a query is being worked
 * off, that query goes on with a frozen copy of the map. Starting again could take for ever.
 */
public final class QueryHandler implements RequestHandler {
  /** A step may take this share of an entry's work: about a tenth of a second. */
  private static final int STEPS_PER_ENTRY = 10;

  private static final int WORK_PER_QUERY = 100;

  /**
   * A map that is replaced leaves nothing to freeze, so its query starts again, but only so often.
   */
  private static final int MAX_RESTARTS = 3;

  private final PlannerContext context;
  private final MapRepository maps;
  private final WorkMeter meter;
  private final QueryQueue queue;
  private final QueryJobs jobs;

  /** The query that is being worked off, if any. It stays in the queue until it has its answer. */
  private @Nullable Attempt running;

  private static final class Attempt {
    final StoredQuery stored;
    final QueryProgress progress;

    /** Derived state. */
    @Nullable QueryJob job;

    Attempt(StoredQuery stored, QueryProgress progress) {
      this.stored = stored;
      this.progress = progress;
    }
  }

  /** Restores the open queries from the contents of the planner's store. */
  public QueryHandler(PlannerContext context, BufferedStore.Snapshot snapshot) {
    this.context = context;
    maps = context.maps();
    meter = context.budget().meter();
    queue = new QueryQueue(context.store(), snapshot, context.handledVersion());
    jobs = new QueryJobs(context);
    QueryProgress progress = QueryProgress.restore(snapshot);
    if (progress != null) {
      running = new Attempt(requireNonNull(queue.get(progress.state.getTicket())), progress);
    }
  }

  @Override
  public void onEntry(JournalEntry entry) {
    // With at-least-once delivery, an entry can come again.
    if (entry.getBody() instanceof Queried queried && queue.get(queried.getTicket()) == null) {
      var query = new StoredQuery(queried.getTicket(), entry.getTime(), queried.getQuery(), 0);
      QueryValidator.check(query.getQuery(), context.settings())
          .ifPresentOrElse(invalid -> refuse(query, invalid), () -> onValid(query));
    }
  }

  /** The limit spares a query that can be answered at once. */
  private void onValid(StoredQuery query) {
    Attempt attempt =
        query.getQuery().getMinMapVersion() <= context.handledVersion() ? attempt(query) : null;
    if (attempt != null && advance(attempt, endOfStep())) {
      return;
    }
    long maxBytes = context.settings().getMaxOpenQueryBytes();
    if (queue.bytes() + QueryQueue.bytesOf(query) > maxBytes) {
      fail(
          query,
          Limit.OPEN_QUERY_BYTES.refusal(
              "the queries that are open would take too many bytes", maxBytes));
      return;
    }
    boolean isFirst = queue.firstReady() == null;
    queue.add(query, context.handledVersion());
    if (attempt != null && isFirst) {
      keep(attempt);
    }
  }

  @Override
  public void onTick(long inputTime) {
    expireWaiting(inputTime);
    takeStep();
  }

  @Override
  public void onVersion(long version) {
    queue.release(version);
    if (running == null && context.budget().hasRoom()) {
      takeStep();
    }
  }

  @Override
  public long nextDeadline() {
    StoredQuery waiting = queue.firstWaiting();
    if (queue.firstReady() != null) {
      return 0;
    }
    return waiting == null ? Long.MAX_VALUE : deadlineOf(waiting);
  }

  /** Called before a map is edited, or else replaced or removed. */
  public void beforeChange(String map, boolean replacesIt) {
    if (!isRunningOn(map)) {
      return;
    }
    Attempt attempt = requireNonNull(running);
    StoredQuery query = attempt.stored;
    if (!replacesIt) {
      if (maps.frozen() == null && maps.views(map) != null) {
        guarded(query, () -> freeze(map, attempt)).ifPresent(failed -> finish(query, failed));
      }
    } else if (query.getRestarts() < MAX_RESTARTS) {
      stopRunning();
      query.setRestarts(query.getRestarts() + 1);
      queue.store(query);
    } else {
      fail(query, "the map was replaced again and again while the query was worked on");
    }
  }

  /** Gives no answer. A copy that a restore had no room for cannot be made again. */
  private Optional<QueryAnswer> freeze(String map, Attempt attempt) {
    if (attempt.progress.state.getMapVersion() == maps.version(map)) {
      maps.freeze(map);
    }
    attempt.job = null;
    return Optional.empty();
  }

  @Override
  public void onMapEdited(String map, MapUpdate update, @Nullable String changeId) {}

  @Override
  public void onMapReplaced(String map, @Nullable MapViews old, @Nullable String changeId) {}

  @Override
  public void onFailure(JournalEntry entry, @Nullable MapChange change, String message) {
    if (entry.getBody() instanceof Queried queried && queue.get(queried.getTicket()) == null) {
      fail(new StoredQuery(queried.getTicket(), entry.getTime(), queried.getQuery(), 0), message);
    } else if (entry.getBody() instanceof Tick tick) {
      // Each such tick must end a query, or the planner would ask for the same one without end.
      expireWaiting(requireNonNullElse(tick.getInputTime(), entry.getTime()));
      StoredQuery first = running == null ? queue.firstReady() : running.stored;
      if (first != null) {
        fail(first, message);
      }
    } else if (change != null && isRunningOn(change.getMap())) {
      fail(requireNonNull(running).stored, message);
    }
    queue.release(context.handledVersion());
  }

  @Override
  public void onEndOfInput() {
    expireWaiting(Long.MAX_VALUE);
  }

  /** The queries that have no answer yet, oldest first. */
  public List<Queried> open() {
    return queue.all();
  }

  public int openCount() {
    return queue.size();
  }

  /** It takes a step even if trips have spent the entry's budget, so they cannot starve it. */
  private void takeStep() {
    long until = endOfStep();
    for (StoredQuery first = queue.firstReady();
        first != null && meter.total() < until;
        first = queue.firstReady()) {
      Attempt attempt = running == null ? attempt(first) : running;
      if (!advance(attempt, until)) {
        keep(attempt);
      }
    }
  }

  private boolean isRunningOn(String map) {
    return running != null && map.equals(running.stored.getQuery().getMap());
  }

  private long endOfStep() {
    return meter.total() + Math.max(1, context.settings().getWorkPerEntry() / STEPS_PER_ENTRY);
  }

  private Attempt attempt(StoredQuery query) {
    return new Attempt(query, new QueryProgress(query.getTicket(), versionFor(query)));
  }

  private void keep(Attempt attempt) {
    running = attempt;
    attempt.progress.store(context.store());
  }

  /** True if the query got its answer. */
  private boolean advance(Attempt attempt, long until) {
    meter.add(WORK_PER_QUERY);
    Optional<QueryAnswer> answer = guarded(attempt.stored, () -> jobOf(attempt).advance(until));
    answer.ifPresent(last -> finish(attempt.stored, last));
    return answer.isPresent();
  }

  /** Does some work that may answer a query. If it keeps meeting a fault, the query alone fails. */
  private Optional<QueryAnswer> guarded(StoredQuery query, Supplier<Optional<QueryAnswer>> work) {
    Optional<String> failure = context.failureOf(query.getTicket());
    if (failure.isPresent()) {
      return Optional.of(refusing(query, new Refusal(Status.FAILED, failure.get())));
    }
    try {
      return work.get();
    } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
      throw new TripFault(query.getTicket(), fault);
    }
  }

  private QueryJob jobOf(Attempt attempt) {
    if (attempt.job == null) {
      MapViews frozen = attempt.equals(running) ? maps.frozen() : null;
      attempt.job =
          jobs.create(ValidatedQuery.of(attempt.stored.getQuery()), frozen, attempt.progress);
    }
    return attempt.job;
  }

  private void expireWaiting(long inputTime) {
    for (StoredQuery query = queue.firstWaiting();
        query != null && deadlineOf(query) <= inputTime;
        query = queue.firstWaiting()) {
      refuse(
          query,
          new Refusal(
              Status.EXPIRED,
              "map changes did not reach version "
                  + query.getQuery().getMinMapVersion()
                  + " in time"));
    }
  }

  private static long deadlineOf(StoredQuery waiting) {
    return waiting.getTime() + Limits.REQUEST_WAIT_MS;
  }

  private void fail(StoredQuery query, String message) {
    refuse(query, new Refusal(Status.FAILED, message));
  }

  private void refuse(StoredQuery query, Refusal refusal) {
    finish(query, refusing(query, refusal));
  }

  private QueryAnswer refusing(StoredQuery query, Refusal refusal) {
    return QueryAnswers.refusing(query.getQuery(), versionFor(query), refusal);
  }

  private void finish(StoredQuery query, QueryAnswer answer) {
    if (running != null && running.stored.getTicket() == query.getTicket()) {
      stopRunning();
    }
    queue.remove(query);
    context.send(new Answer(answer));
  }

  private void stopRunning() {
    requireNonNull(running).progress.erase(context.store());
    maps.thaw();
    running = null;
  }

  private long versionFor(StoredQuery query) {
    String map = query.getQuery().getMap();
    return map == null ? 0 : maps.version(map);
  }
}
