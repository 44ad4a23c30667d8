package dev.wayfield.engine.maps;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import org.jspecify.annotations.Nullable;

/** Gets whole map changes from a sequence of journal entries, for readers that run no planner. */
public final class ChangeAssembler {
  private final BufferedStore store = new BufferedStore(new MemoryStore());
  private final SliceBuffer slices = new SliceBuffer(store, store.load());

  /** The map version that an entry brings; 0 if it is about something else. */
  public static long version(JournalEntry entry) {
    if (entry.getBody() instanceof MapChanged changed) {
      return changed.getVersion();
    }
    return entry.getBody() instanceof MapChangeSlice slice ? slice.getVersion() : 0;
  }

  /** The change that this entry carries or completes, if any. */
  public @Nullable MapChange add(JournalEntry entry) {
    if (entry.getBody() instanceof MapChangeSlice slice) {
      MapChange whole = slices.add(slice).map(JournalChange::whole).orElse(null);
      store.commit();
      return whole;
    }
    return entry.getBody() instanceof MapChanged changed ? changed.getChange() : null;
  }
}
