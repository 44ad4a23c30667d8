package dev.wayfield.planner.keeper;

import static dev.wayfield.planner.journal.Limits.MAX_NAME_LENGTH;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.journal.JournalWriter;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The state machine for {@code map-changes}. It tries each change on its own copy of the maps, so
 * the planners get only changes that apply. They hear of every version, whatever became of its
 * record, since requests may be waiting for it.
 */
public final class MapKeeper {
  private static final int MAX_ID_LENGTH = 2 * MAX_NAME_LENGTH;
  private static final int MAX_MESSAGE_LENGTH = 4 * MAX_NAME_LENGTH;
  private static final int SCHEMA_ID_PREFIX_BYTES = 5;
  private static final int SCHEMA_GUID_PREFIX_BYTES = 17;

  /**
   * How changes that come in parts are read.
   *
   * @param wireFormat reads a whole change, or throws {@link AvroRuntimeException}
   * @param maxHeldBytes the limit on the gzipped parts of all unfinished changes
   * @param maxInflatedBytes the limit on one change, serialised
   */
  public record Parts(
      Function<byte[], MapChange> wireFormat, int maxHeldBytes, int maxInflatedBytes) {
    /** With no registry to ask, the writer's schema is taken to be ours. */
    public static final Parts WITHOUT_REGISTRY = readWith(MapKeeper::skipSchemaId);

    public static Parts readWith(Function<byte[], MapChange> wireFormat) {
      return new Parts(wireFormat, 256 << 20, 512 << 20);
    }
  }

  private final Ledger ledger;
  private final Partitioning partitioning;
  private final Parts parts;
  private final JournalWriter journal;
  private final Consumer<MapStatus> statuses;
  private final Expiries expiries;
  private final Uploads uploads;
  private MapShelf shelf;

  /** Restores the keeper from its store. */
  public MapKeeper(
      Store store,
      Partitioning partitioning,
      Parts parts,
      JournalWriter journal,
      Consumer<MapStatus> statuses) {
    this.ledger = new Ledger(store);
    this.partitioning = partitioning;
    this.parts = parts;
    this.journal = journal;
    this.statuses = statuses;
    Ledger.Contents contents = ledger.load();
    partitioning.pin(ledger, contents);
    shelf = new MapShelf(ledger, contents);
    expiries = new Expiries(ledger, contents);
    uploads = new Uploads(ledger, contents, parts.maxHeldBytes(), this::refuse);
  }

  /** Takes the record whose offset plus one is {@code version}. */
  public void onChange(MapChange record, long version, long now) {
    List<Object> bodies = List.of();
    try {
      Optional<MapChange> change = whole(record, now);
      if (change.isPresent()) {
        bodies = apply(change.get(), version, now);
      }
    } catch (MapException e) {
      refuse(record.getMap(), record.getId(), String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      // Giving up would meet the same record after every restart. Replays are not affected, since
      // the journal holds what was decided.
      refuse(record.getMap(), record.getId(), "the service has too little memory for this change");
    }
    ledger.commit();
    if (bodies.isEmpty()) {
      skip(version, now);
    } else {
      statuses.accept(new MapStatus(record.getMap(), record.getId(), version, true, null));
      announce(record.getMap(), bodies, version, now);
    }
  }

  /** Passes over a record that changes nothing, such as one that cannot be read. */
  public void skip(long version, long now) {
    for (int partition = 0; partition < partitioning.count(); partition++) {
      journal.write(partition, new JournalEntry(now, new MapChanged(version, null)));
    }
  }

  /** When {@link #onTime} next has something to do; {@code Long.MAX_VALUE} for never. */
  public long nextDeadline() {
    return Math.min(expiries.nextDeadline(), uploads.nextDeadline());
  }

  /**
   * Refuses changes whose parts stopped coming, and fires at most one timer.
   *
   * @return the timer's LIFT, which takes effect when it comes back as a record of its own
   */
  public Optional<MapChange> onTime(long now) {
    uploads.abandonDue(now, "and then none for " + Uploads.PATIENCE_MS / 60_000 + " minutes");
    Optional<MapChange> lift = expiries.fireNext(now);
    ledger.commit();
    return lift;
  }

  /** Refuses the changes that still lack parts. */
  public void onEndOfInput() {
    uploads.abandonDue(Long.MAX_VALUE, "before the input ended");
    ledger.commit();
  }

  /** For a start without transactions, where a LIFT may have been noted as written, and lost. */
  public void rearmTimers() {
    expiries.rearm();
  }

  /** The change that this record is or completes, if any. */
  private Optional<MapChange> whole(MapChange record, long now) {
    checkNames(record);
    Part part = record.getPart();
    if (part == null) {
      return Optional.of(record);
    }
    return uploads.add(record, part, now).map(joined -> unpack(joined, record));
  }

  private MapChange unpack(byte[] joined, MapChange carrier) {
    MapChange change = Packing.unpack(joined, parts.maxInflatedBytes(), parts.wireFormat());
    if (!change.getMap().equals(carrier.getMap())) {
      throw new MapException("its parts hold a change to another map, '" + change.getMap() + "'");
    }
    if (change.getPart() != null) {
      throw new MapException("its parts hold another part, and not a whole change");
    }
    change.setId(carrier.getId());
    checkNames(change);
    return change;
  }

  private static void checkNames(MapChange change) {
    String id = change.getId();
    if (change.getMap().isEmpty()) {
      throw new MapException("the change names no map");
    }
    if (Limits.isTooLong(change.getMap())) {
      throw new MapException(Limits.tooLong("the map's name"));
    }
    if (id != null && id.length() > MAX_ID_LENGTH) {
      throw new MapException("the change's id is longer than " + MAX_ID_LENGTH + " characters");
    }
    for (Edit edit : change.getEdits()) {
      if (Limits.isTooLong(edit.getName())) {
        throw new MapException(Limits.tooLong("the name of an overlay or goal"));
      }
    }
  }

  /** Applies the change whole or not at all, and returns what the planners need to do the same. */
  private List<Object> apply(MapChange change, long version, long now) {
    ledger.commit();
    try {
      shelf.apply(change, version);
      List<Object> bodies = Packing.entryBodies(change, version);
      expiries.track(change, version, now);
      return bodies;
    } catch (MapException refusal) {
      throw refusal;
    } catch (RuntimeException | OutOfMemoryError fault) {
      shelf = new MapShelf(ledger, ledger.load());
      throw new MapException("Wayfield failed on this change, and nothing changed: " + fault);
    }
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
    statuses.accept(
        new MapStatus(
            abbreviate(map, MAX_NAME_LENGTH),
            abbreviate(id, MAX_ID_LENGTH),
            shelf.version(map),
            false,
            abbreviate(reason, MAX_MESSAGE_LENGTH)));
  }

  private static MapChange skipSchemaId(byte[] framed) {
    int prefix = framed[0] == 0 ? SCHEMA_ID_PREFIX_BYTES : SCHEMA_GUID_PREFIX_BYTES;
    return Packing.CODEC.decode(framed, Math.min(prefix, framed.length));
  }
}
