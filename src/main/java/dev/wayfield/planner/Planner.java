package dev.wayfield.planner;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Delta;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.journal.OwnFault;
import dev.wayfield.planner.maps.Inspector;
import dev.wayfield.planner.maps.JournalChange;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.maps.Slices;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;
import dev.wayfield.planner.store.Store;
import dev.wayfield.planner.trips.Dispatcher;
import dev.wayfield.planner.trips.TripFault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state machine that makes all routing decisions: it takes one journal entry and returns
 * answers. After each entry its store holds all its logical state, so a planner made from that
 * store goes on with the same bytes. One thread owns it.
 */
public final class Planner {
  /**
   * Goes up with any change that can alter an answer's bytes, since old runs then replay otherwise.
   */
  public static final int REVISION = 2;

  /** How a planner is doing. From {@code tableBuilds} on, these count since it was made. */
  public record Stats(
      int trips,
      int waitingRequests,
      int tables,
      long tableBytes,
      long tableBudgetBytes,
      long tableBuilds,
      long tableRepairs,
      long tableHits,
      long tableMisses,
      long tableEvictions,
      long faults) {}

  /** Map changes are handled up to a version, whose change is given if it concerns this planner. */
  private record MapNews(long version, @Nullable JournalChange change) {}

  private static final String SETTINGS = "settings";
  private static final String HANDLED_VERSION = "handled";
  private static final VersionedCodec<Settings> SETTINGS_CODEC =
      new VersionedCodec<>(new Settings());

  /** Each fault costs a restore. After this many, the entry's other requests fail untried. */
  private static final int MAX_FAULTS_PER_ENTRY = 4;

  private final Ledger ledger;
  private final Set<Long> doomedTickets = new HashSet<>();
  private List<Answer> answers = new ArrayList<>();
  private MapShelf maps;
  private Slices slices;
  private Dispatcher dispatcher;
  private Settings settings;
  private long handledVersion;
  private long faults;
  private String faultMessage = OwnFault.MESSAGE;

  /** A restore makes a new cache, whose counts go on from these. */
  private Stats beforeRestore = new Stats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public Planner(Store store) {
    ledger = new Ledger(store);
    restore(ledger.load());
  }

  private void restore() {
    beforeRestore = stats();
    // The old maps and tables go first, since a full heap may have been the fault.
    restore(Ledger.Contents.EMPTY);
    restore(ledger.load());
  }

  private void restore(Ledger.Contents contents) {
    byte[] storedVersion = contents.get(HANDLED_VERSION);
    settings =
        Objects.requireNonNullElseGet(
            contents.get(SETTINGS, SETTINGS_CODEC), () -> Settings.newBuilder().build());
    handledVersion = storedVersion == null ? 0 : Packed.toLong(storedVersion);
    maps = new MapShelf(ledger, contents);
    slices = new Slices(ledger, contents);
    dispatcher =
        new Dispatcher(
            ledger, contents, maps, settings, this::failureOf, answer -> answers.add(answer));
  }

  /**
   * The answers to one entry, sorted by agent. A fault of ours leaves no half-changed state, since
   * the planner is restored from its store after each.
   *
   * <ol>
   *   <li>The entry is tried again as it is. If derived state was at fault, that cures it, and the
   *       answers are those of a replay that met no fault.
   *   <li>A request during whose look the fault comes back gets {@code FAILED}.
   *   <li>After any other fault, all the requests that the entry concerns do.
   * </ol>
   */
  public List<Answer> apply(JournalEntry entry) {
    doomedTickets.clear();
    for (boolean first = true; ; first = false) {
      answers = new ArrayList<>(1);
      try {
        dispatch(entry);
        break;
      } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
        faultMessage = OwnFault.report(Planner.class, fault);
        faults++;
        restore();
        if (!first && !(fault instanceof TripFault struck && doomedTickets.add(struck.ticket()))) {
          giveUp(entry);
          break;
        }
      }
    }
    return commit();
  }

  /**
   * A map change or a setting still takes effect, so that all planners agree. The keeper applied
   * that change to the same stored state, so only a lack of memory can stop it here. That map then
   * fails, rather than answer from another state than its version says.
   */
  private void giveUp(JournalEntry entry) {
    answers = new ArrayList<>();
    MapNews news = mapNews(entry.getBody());
    JournalChange change = news == null ? null : news.change();
    if (news != null && change != null) {
      maps.applyOrFail(change, news.version());
      String map = change.outline().getMap();
      faultMessage = maps.hasFailed(map) ? MapShelf.noRoomFor(map) : faultMessage;
    } else if (entry.getBody() instanceof Settings changed) {
      onSettings(changed);
    }
    dispatcher.fail(entry, change == null ? null : change.outline(), handledVersion, faultMessage);
  }

  /** Expires the one-off requests that wait, as at the end of the input. */
  public List<Answer> expireWaiting() {
    answers = new ArrayList<>();
    dispatcher.expireWaiting();
    return commit();
  }

  /** The input time from which it wants a tick; {@link Long#MAX_VALUE} if it wants none. */
  public long nextDeadline() {
    return dispatcher.nextDeadline();
  }

  public Settings settings() {
    return settings;
  }

  /** A map for reading only, or null if there is none. */
  public @Nullable LiveMap map(String name) {
    return maps.get(name);
  }

  public Set<String> mapNames() {
    return maps.names();
  }

  public long version(String map) {
    return maps.version(map);
  }

  /** Map changes have been handled up to this version, whichever maps they were for. */
  public long handledVersion() {
    return handledVersion;
  }

  /** One change that would make a map as it is now, or null if there is none. */
  public @Nullable MapChange describe(String map) {
    return maps.describe(map);
  }

  /**
   * The trips and waiting requests, as if they were asked now. A position on another map has no
   * map.
   */
  public List<Asked> open() {
    return dispatcher.open();
  }

  public Stats stats() {
    TableCache tables = dispatcher.tables();
    return new Stats(
        dispatcher.tripCount(),
        dispatcher.waitingCount(),
        tables.count(),
        tables.usedBytes(),
        settings.getTableBudgetBytes(),
        beforeRestore.tableBuilds() + tables.builder().builds(),
        beforeRestore.tableRepairs() + tables.builder().repairs(),
        beforeRestore.tableHits() + tables.hits(),
        beforeRestore.tableMisses() + tables.misses(),
        beforeRestore.tableEvictions() + tables.evictions(),
        faults);
  }

  private void dispatch(JournalEntry entry) {
    dispatcher.beginEntry();
    Object body = entry.getBody();
    if (body instanceof Moved moved) {
      dispatcher.onMoved(moved, entry.getTime());
    } else if (body instanceof Asked asked) {
      dispatcher.onAsked(asked, entry.getTime(), handledVersion);
    } else if (body instanceof TargetMoved moved) {
      dispatcher.onTargetMoved(moved);
    } else if (body instanceof Ended ended) {
      dispatcher.onEnded(ended);
    } else if (body instanceof Tick tick) {
      dispatcher.onTick(Objects.requireNonNullElse(tick.getInputTime(), entry.getTime()));
    } else if (body instanceof Settings changed) {
      onSettings(changed);
    } else {
      MapNews news = mapNews(body);
      if (news != null) {
        if (news.change() != null) {
          applyToMap(news.change(), news.version());
        }
        dispatcher.onVersion(news.version());
      }
    }
  }

  private void onSettings(Settings changed) {
    settings = changed;
    ledger.put(SETTINGS, SETTINGS_CODEC.encode(changed));
    dispatcher.onSettings(changed);
  }

  /** The new version that an entry brings or completes, if any, which then counts as handled. */
  private @Nullable MapNews mapNews(Object body) {
    MapNews news = null;
    if (body instanceof MapChanged changed) {
      MapChange change = changed.getChange();
      news = new MapNews(changed.getVersion(), change == null ? null : JournalChange.of(change));
    } else if (body instanceof MapChangeSlice slice) {
      news = slices.add(slice).map(whole -> new MapNews(slice.getVersion(), whole)).orElse(null);
    }
    // With at-least-once delivery, a change can come again.
    if (news == null || news.version() <= handledVersion) {
      return null;
    }
    handledVersion = news.version();
    ledger.put(HANDLED_VERSION, Packed.ofLong(handledVersion));
    return news;
  }

  private void applyToMap(JournalChange brought, long version) {
    MapChange change = brought.outline();
    LiveMap before = maps.get(change.getMap());
    Delta delta;
    try {
      delta = maps.apply(brought, version, Inspector.NONE);
    } catch (MapException e) {
      // The keeper accepted it, so this is a replay that left out a change that it builds on.
      return;
    }
    if (delta != null) {
      dispatcher.onEdited(change.getMap(), delta, change.getId());
    } else {
      dispatcher.onReplaced(
          change.getMap(), before == null ? null : before.layout(), change.getId());
    }
  }

  private @Nullable String failureOf(long ticket) {
    boolean doomed =
        !doomedTickets.isEmpty()
            && (doomedTickets.size() >= MAX_FAULTS_PER_ENTRY || doomedTickets.contains(ticket));
    return doomed ? faultMessage : null;
  }

  private List<Answer> commit() {
    ledger.commit();
    answers.sort(Comparator.comparing(Answer::agent));
    return answers;
  }
}
