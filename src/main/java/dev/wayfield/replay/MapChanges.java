package dev.wayfield.replay;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.planner.maps.JournalChange;
import dev.wayfield.planner.maps.Slices;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.MemoryStore;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the accepted map changes out of a recording's steps, and joins those that came sliced. */
public final class MapChanges {

  private final Map<Integer, Joiner> joiners = new HashMap<>();

  /** The map version that an entry brings; 0 if it is about something else. */
  public static long version(JournalEntry entry) {
    if (entry.getBody() instanceof MapChanged changed) {
      return changed.getVersion();
    }
    return entry.getBody() instanceof MapChangeSlice slice ? slice.getVersion() : 0;
  }

  /** The change that this step is or completes. Each planner that holds its map sees it once. */
  public @Nullable MapChange take(RecordedStep step) {
    Object body = step.getEntry().getBody();
    if (body instanceof MapChangeSlice slice) {
      try {
        return join(step.getPartition(), slice);
      } catch (RuntimeException e) {
        throw RecordingException.malformed(step, e);
      }
    }
    return body instanceof MapChanged changed ? changed.getChange() : null;
  }

  private @Nullable MapChange join(int partition, MapChangeSlice slice) {
    Joiner joiner = joiners.computeIfAbsent(partition, unused -> new Joiner());
    MapChange whole = joiner.slices.add(slice).map(JournalChange::whole).orElse(null);
    joiner.ledger.commit();
    return whole;
  }

  private static final class Joiner {
    final Ledger ledger = new Ledger(new MemoryStore());
    final Slices slices = new Slices(ledger, ledger.load());
  }
}
