package dev.wayfield.engine;

import dev.wayfield.engine.fleet.FleetHandler;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.RequestHandler;
import dev.wayfield.engine.handler.WorkBudget;
import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.maps.ChangeInspector;
import dev.wayfield.engine.maps.JournalChange;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.maps.SliceBuffer;
import dev.wayfield.engine.queries.QueryHandler;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a planner restores from its store: the maps, the table cache, the work budget and the
 * handlers. It applies settings and map changes itself, and passes every other entry on.
 */
final class PlannerHost implements PlannerContext {
  /** A new map version. Its change is given only if that concerns this planner. */
  private record NewVersion(long version, @Nullable JournalChange change) {}

  private static final String SETTINGS = "settings";
  private static final String HANDLED_VERSION = "handled";
  private static final VersionedCodec<Settings> SETTINGS_CODEC =
      new VersionedCodec<>(new Settings());

  private final BufferedStore store;
  private final EntryFaults faults;
  private final MapRepository maps;
  private final SliceBuffer slices;
  private final WorkBudget budget = new WorkBudget();
  private final TableCache tables;
  private final HierarchyCache hierarchies;
  private final TripHandler trips;
  private final FleetHandler fleets;
  private final QueryHandler queries;
  private final List<RequestHandler> handlers;
  private List<Answer> answers = new ArrayList<>(1);
  private final List<Consumer<JournalWriter>> handovers = new ArrayList<>();
  private Settings settings;
  private long handledVersion;

  PlannerHost(BufferedStore store, BufferedStore.Snapshot snapshot, EntryFaults faults) {
    this.store = store;
    this.faults = faults;
    settings =
        Objects.requireNonNullElseGet(
            snapshot.get(SETTINGS, SETTINGS_CODEC), () -> Settings.newBuilder().build());
    byte[] storedVersion = snapshot.get(HANDLED_VERSION);
    handledVersion = storedVersion == null ? 0 : PackedNumbers.toLong(storedVersion);
    maps = new MapRepository(store, snapshot);
    slices = new SliceBuffer(store, snapshot);
    tables =
        new TableCache(
            store, snapshot, maps::views, budget.meter(), settings.getTableBudgetBytes());
    maps.networks().setMaxBytes(settings.getTableBudgetBytes());
    maps.networks().onEviction(tables::release);
    hierarchies =
        new HierarchyCache(
            store, snapshot, maps::views, tables, budget.meter(), settings.getTableBudgetBytes());
    fleets = new FleetHandler(this, snapshot);
    trips = fleets.trips();
    queries = new QueryHandler(this, snapshot);
    // The fleets follow the trips, so that they see what each call has done to their members'.
    handlers = List.of(trips, fleets, queries);
  }

  void dispatch(JournalEntry entry) {
    budget.renew(settings.getWorkPerEntry());
    handovers.clear();
    fleets.begin(entry);
    Object body = entry.getBody();
    if (body instanceof MapChanged || body instanceof MapChangeSlice) {
      advanceVersion(body).ifPresent(this::onVersion);
    } else if (body instanceof Tick tick) {
      long inputTime = Objects.requireNonNullElse(tick.getInputTime(), entry.getTime());
      hierarchies.onTick(settings.getWorkPerEntry());
      handlers.forEach(handler -> handler.onTick(inputTime));
    } else if (body instanceof Settings changed) {
      onSettings(changed);
    } else {
      for (RequestHandler handler : handlers) {
        handler.onEntry(entry);
      }
    }
  }

  /**
   * Fails the requests that an entry concerns. A map change or a setting still takes effect, so
   * that all planners agree. The keeper applied that change to the same stored state, so only a
   * lack of memory can stop it here. That map then fails, rather than answer from another state
   * than its version says.
   */
  void fail(JournalEntry entry) {
    String message = faults.message();
    MapChange applied = null;
    NewVersion next = advanceVersion(entry.getBody()).orElse(null);
    if (next != null && next.change() != null) {
      applied = next.change().outline();
      maps.applyOrFail(next.change(), next.version());
      tables.dropMap(applied.getMap());
      hierarchies.dropMap(applied.getMap());
      if (maps.hasFailed(applied.getMap())) {
        message = MapRepository.noRoomFor(applied.getMap());
      }
    } else if (entry.getBody() instanceof Settings changed) {
      onSettings(changed);
    } else if (entry.getBody() instanceof Tick) {
      hierarchies.onFailedTick();
    }
    for (RequestHandler handler : handlers) {
      handler.onFailure(entry, applied, message);
    }
  }

  void endInput() {
    handlers.forEach(RequestHandler::onEndOfInput);
  }

  /** Writes what has changed to the store, and gives out the answers so far, sorted by agent. */
  List<Answer> commit() {
    store.commit();
    List<Answer> committed = answers;
    answers = new ArrayList<>(1);
    committed.sort(Comparator.comparing(Answer::agent));
    return committed;
  }

  long nextDeadline() {
    long deadline = hierarchies.isPreparing() ? 0 : Long.MAX_VALUE;
    for (RequestHandler handler : handlers) {
      deadline = Math.min(deadline, handler.nextDeadline());
    }
    return deadline;
  }

  /** Writes the entries that were handed over since the last call. */
  void flushHandovers(JournalWriter journal) {
    while (!handovers.isEmpty()) {
      handovers.remove(0).accept(journal);
    }
  }

  FleetHandler fleets() {
    return fleets;
  }

  TripHandler trips() {
    return trips;
  }

  QueryHandler queries() {
    return queries;
  }

  private void onSettings(Settings changed) {
    settings = changed;
    store.put(SETTINGS, SETTINGS_CODEC.encode(changed));
    hierarchies.setBudget(changed.getTableBudgetBytes());
    tables.setBudget(changed.getTableBudgetBytes());
    maps.networks().setMaxBytes(changed.getTableBudgetBytes());
  }

  /** The new version that an entry brings or completes, if any, which then counts as handled. */
  private Optional<NewVersion> advanceVersion(Object body) {
    Optional<NewVersion> next = Optional.empty();
    if (body instanceof MapChanged changed) {
      MapChange change = changed.getChange();
      JournalChange brought = change == null ? null : JournalChange.of(change);
      next = Optional.of(new NewVersion(changed.getVersion(), brought));
    } else if (body instanceof MapChangeSlice slice) {
      next = slices.add(slice).map(whole -> new NewVersion(slice.getVersion(), whole));
    }
    // With at-least-once delivery, a change can come again.
    if (next.isEmpty() || next.get().version() <= handledVersion) {
      return Optional.empty();
    }
    handledVersion = next.get().version();
    store.put(HANDLED_VERSION, PackedNumbers.ofLong(handledVersion));
    return next;
  }

  private void onVersion(NewVersion next) {
    if (next.change() != null) {
      applyToMap(next.change(), next.version());
    }
    handlers.forEach(handler -> handler.onVersion(next.version()));
  }

  private void applyToMap(JournalChange change, long version) {
    String name = change.outline().getMap();
    String id = change.outline().getId();
    queries.beforeChange(name, change.replacesMap());
    MapViews before = maps.views(name);
    MapUpdate update;
    try {
      update = maps.apply(change, version, ChangeInspector.NONE);
    } catch (MapException e) {
      // The keeper accepted it, so this is a replay that left out a change that it builds on.
      return;
    }
    if (update == null) {

      tables.dropMap(name);
      hierarchies.dropMap(name);
      handlers.forEach(handler -> handler.onMapReplaced(name, before, id));
    } else {
      hierarchies.onMapEdited(name, update);
      tables.onMapEdited(name, update);
      handlers.forEach(handler -> handler.onMapEdited(name, update, id));
    }
  }

  @Override
  public BufferedStore store() {
    return store;
  }

  @Override
  public MapRepository maps() {
    return maps;
  }

  @Override
  public TableCache tables() {
    return tables;
  }

  @Override
  public HierarchyCache hierarchies() {
    return hierarchies;
  }

  @Override
  public WorkBudget budget() {
    return budget;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public long handledVersion() {
    return handledVersion;
  }

  @Override
  public void send(Answer answer) {
    answers.add(answer);
  }

  @Override
  public void handOver(int partition, JournalEntry entry) {
    handovers.add(journal -> journal.write(partition, entry));
  }

  @Override
  public Optional<String> failureOf(long ticket) {
    return faults.failureOf(ticket);
  }
}
