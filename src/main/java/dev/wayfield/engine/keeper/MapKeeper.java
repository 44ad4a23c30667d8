package dev.wayfield.engine.keeper;

import static dev.wayfield.engine.limits.Limits.MAX_NAME_LENGTH;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.maps.JournalChange;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Store;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.AvroRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The state machine for {@code map-changes}. It tries each change on its own copy of the maps, so
 * the planners get only changes that apply. They are told of every version, even that of a refused
 * or unreadable record, since requests may be waiting for it.
 */
public final class MapKeeper {
  /** Reads the wire format where there is no registry, as if the writer's schema were ours. */
  public static final Function<byte[], MapChange> WITHOUT_REGISTRY = ChangeCodec::skipSchemaId;

  private static final int MAX_MESSAGE_LENGTH = 4 * MAX_NAME_LENGTH;

  private final BufferedStore store;
  private final Partitioning partitioning;
  private final Limits limits;
  private final Function<byte[], MapChange> wireFormat;
  private final JournalWriter journal;
  private final Consumer<MapStatus> statuses;

  /**
   * Statuses are sent after the commit, so that a failure to send is not handled as an internal
   * fault.
   */
  private final Queue<MapStatus> outbox = new ArrayDeque<>();

  private ExpiryTimers expiries;
  private MultipartUploads uploads;
  private MapRepository maps;
  private MapMemoryEstimator memory;
  private long faults;

  /**
   * Restores the keeper from its store.
   *
   * @param wireFormat reads the change that joined parts hold. It throws {@link
   *     AvroRuntimeException} or {@link MapException} to refuse it, and {@link
   *     CancellationException} to leave the record for the next start.
   */
  public MapKeeper(
      Store store,
      Partitioning partitioning,
      Limits limits,
      Function<byte[], MapChange> wireFormat,
      JournalWriter journal,
      Consumer<MapStatus> statuses) {
    this.store = new BufferedStore(store);
    this.partitioning = partitioning;
    this.limits = limits;
    this.wireFormat = wireFormat;
    this.journal = journal;
    this.statuses = statuses;
    restore();
  }

  private void restore() {
    // Release the old maps before loading, since the fault may have been a full heap.
    maps = new MapRepository(store, BufferedStore.Snapshot.EMPTY);
    BufferedStore.Snapshot snapshot = store.load();
    partitioning.pin(store, snapshot);
    maps = new MapRepository(store, snapshot);
    memory = new MapMemoryEstimator(maps);
    expiries = new ExpiryTimers(store, snapshot);
    expiries.suspend(maps::hasFailed);
    uploads = new MultipartUploads(store, snapshot, limits, this::refuse);
  }

  /** Takes the record whose offset plus one is {@code version}. */
  public void onChange(MapChange record, long version, long now) {
    Optional<Applied> applied;
    Part part = record.getPart();
    if (part == null) {
      applied = attempt(record, () -> Optional.of(apply(record, version, now)));
    } else {
      // The join was committed separately, so a refused change's parts are dropped too.
      applied =
          attempt(record, () -> addPart(record, part, now))
              .flatMap(
                  joined ->
                      attempt(
                          record, () -> Optional.of(apply(unpack(joined, record), version, now))));
    }
    if (applied.isEmpty()) {
      skip(version, now);
    } else {
      statuses.accept(
          new MapStatus(
              record.getMap(), record.getId(), version, true, null, applied.get().skippedEdges));
      announce(record.getMap(), applied.get().bodies, version, now);
    }
  }

  /** Announces the version of a record that changes nothing, such as one that cannot be read. */
  public void skip(long version, long now) {
    for (int partition = 0; partition < partitioning.count(); partition++) {
      journal.write(partition, new JournalEntry(now, new MapChanged(version, null)));
    }
  }

  /** When {@link #onTime} next has something to do; {@code Long.MAX_VALUE} for never. */
  public long nextDeadline() {
    return expiries.nextDeadline();
  }

  /** The input time from which {@link #abandonUploads} has something to do. */
  public long nextUploadDeadline() {
    return uploads.nextDeadline();
  }

  /** Refuses changes whose parts stopped coming, given that all input up to a time is read. */
  public void abandonUploads(long inputTime) {
    uploads.abandonDue(
        inputTime, limits.refusal(Limit.PART_WAIT_SECONDS, "and the next took too many seconds"));
    commit();
  }

  /**
   * Fires the next timers that are due.
   *
   * @return their LIFTs, which take effect when they come back as a record of their own
   */
  public Optional<MapChange> onTime(long now) {
    Optional<MapChange> lift = expiries.fireNext(now);
    commit();
    return lift;
  }

  /** Refuses the changes that still lack parts. */
  public void onEndOfInput() {
    uploads.abandonDue(Long.MAX_VALUE, "before the input ended");
    commit();
  }

  /** Restarts the wait for missing parts, which may have been sent while the service was away. */
  public void onStart(long now) {
    uploads.waitAgain(now);
  }

  /** Fires timers again whose LIFT may have been lost. A duplicate LIFT does no harm. */
  public void rearmTimers() {
    expiries.rearm();
    expiries.suspend(maps::hasFailed);
  }

  /** The faults of its own that it has met since it was made. */
  public long faults() {
    return faults;
  }

  /** Runs a step and commits it, or refuses the record. An internal fault undoes the whole step. */
  private <T> Optional<T> attempt(MapChange record, Supplier<Optional<T>> step) {
    Optional<T> result = Optional.empty();
    try {
      result = step.get();
    } catch (MapException refusal) {
      refuse(record.getMap(), record.getId(), String.valueOf(refusal.getMessage()));
    } catch (CancellationException stopping) {
      throw stopping;
    } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
      // Refuse the record, since stopping would only fail on it again at every restart. A replay
      // agrees, because the journal holds what was decided.
      String reason = InternalFault.report(MapKeeper.class, fault);
      faults++;
      outbox.clear();
      restore();
      refuse(record.getMap(), record.getId(), reason);
    }
    commit();
    return result;
  }

  private void commit() {
    store.commit();
    while (!outbox.isEmpty()) {
      statuses.accept(outbox.remove());
    }
  }

  /** All parts joined, if this was the last one missing. */
  private Optional<byte[]> addPart(MapChange carrier, Part part, long now) {
    ChangeValidator.checkHeading(carrier, maps.get(carrier.getMap()) != null, limits);
    return uploads.add(carrier, part, now);
  }

  private MapChange unpack(byte[] joined, MapChange carrier) {
    MapChange change = ChangeCodec.unpack(joined, limits.getInt(Limit.CHANGE_BYTES), wireFormat);
    if (!change.getMap().equals(carrier.getMap())) {
      throw new MapException("its parts hold a change to another map, '" + change.getMap() + "'");
    }
    if (change.getPart() != null) {
      throw new MapException("its parts hold another part, and not a whole change");
    }
    change.setId(carrier.getId());
    return change;
  }

  /** The {@code bodies} are what the planners need to apply the change too. */
  private record Applied(List<Object> bodies, int skippedEdges) {}

  /** Applies the change whole or not at all. */
  private Applied apply(MapChange change, long version, long now) {
    MapViews before = maps.views(change.getMap());
    boolean failed = maps.hasFailed(change.getMap());
    if (failed && !change.getRemove()) {
      throw new MapException(MapRepository.noRoomFor(change.getMap()));
    }
    ChangeValidator.checkHeading(change, before != null || failed, limits);
    int bytes = ChangeCodec.CODEC.encode(change).length;
    // An expiry must be accepted even if the limits have been lowered.
    Limits sizes =
        ExpiryTimers.isExpiry(change) && bytes <= Limits.MAX_PAYLOAD_BYTES
            ? Limits.HIGHEST
            : limits;
    ChangeValidator.check(change, sizes);
    sizes.check(Limit.CHANGE_BYTES, bytes, "the change takes %s bytes");
    var quotas = new QuotaChecker(change, version, before, memory, limits);
    maps.apply(JournalChange.of(change), version, quotas);
    memory.set(change.getMap(), quotas.mapBytes(maps.get(change.getMap())));
    expiries.track(change, version, now);
    return new Applied(
        bytes <= Limits.MAX_PAYLOAD_BYTES
            ? List.of(new MapChanged(version, change))
            : ChangeCodec.slices(maps.pack(change), version),
        quotas.skippedEdges());
  }

  private void announce(String map, List<Object> forHolders, long version, long now) {
    List<Object> forOthers = List.of(new MapChanged(version, null));
    for (int partition = 0; partition < partitioning.count(); partition++) {
      for (Object body : partitioning.holds(partition, map) ? forHolders : forOthers) {
        journal.write(partition, new JournalEntry(now, body));
      }
    }
  }

  private void refuse(String map, @Nullable String id, String reason) {
    outbox.add(
        new MapStatus(
            abbreviate(map, MAX_NAME_LENGTH),
            abbreviate(id, ChangeValidator.MAX_ID_LENGTH),
            maps.version(map),
            false,
            abbreviate(reason, MAX_MESSAGE_LENGTH),
            0));
  }
}
