package dev.wayfield.engine.maps;

import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Joins the slices of a large change in the journal. A planner can be restored between two. */
public final class SliceBuffer {
  private static final String PREFIX = "slice/";

  private final BufferedStore store;
  private final List<byte[]> received = new ArrayList<>();

  public SliceBuffer(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    for (byte[] slice = snapshot.get(PREFIX + 0);
        slice != null;
        slice = snapshot.get(PREFIX + received.size())) {
      received.add(slice);
    }
  }

  /** The whole change, once this is its last slice. */
  public Optional<JournalChange> add(MapChangeSlice entry) {
    Part slice = entry.getPart();
    // With at-least-once delivery, slices can come again from any point on.
    forgetFrom(slice.getIndex());
    if (slice.getIndex() != received.size()) {
      return Optional.empty();
    }
    byte[] bytes = ByteParts.bytesOf(slice.getBytes());
    store.put(PREFIX + received.size(), bytes);
    received.add(bytes);
    if (received.size() < slice.getCount()) {
      return Optional.empty();
    }
    byte[] whole = ByteParts.join(received);
    forgetFrom(0);
    return Optional.of(JournalChange.unpack(entry.getFormat(), whole));
  }

  private void forgetFrom(int index) {
    while (received.size() > index) {
      received.remove(received.size() - 1);
      store.delete(PREFIX + received.size());
    }
  }
}
