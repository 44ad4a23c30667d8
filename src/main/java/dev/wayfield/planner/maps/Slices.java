package dev.wayfield.planner.maps;

import dev.wayfield.events.Part;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.Parts;
import dev.wayfield.planner.store.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Joins the slices of a large change in the journal. A planner can be restored between two. */
public final class Slices {
  private static final String PREFIX = "slice/";

  private final Ledger ledger;
  private final List<byte[]> received = new ArrayList<>();

  public Slices(Ledger ledger, Ledger.Contents contents) {
    this.ledger = ledger;
    for (byte[] slice = contents.get(PREFIX + 0);
        slice != null;
        slice = contents.get(PREFIX + received.size())) {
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
    byte[] bytes = Parts.bytesOf(slice.getBytes());
    ledger.put(PREFIX + received.size(), bytes);
    received.add(bytes);
    if (received.size() < slice.getCount()) {
      return Optional.empty();
    }
    byte[] whole = Parts.join(received);
    forgetFrom(0);
    return Optional.of(JournalChange.unpack(entry.getFormat(), whole));
  }

  private void forgetFrom(int index) {
    while (received.size() > index) {
      received.remove(received.size() - 1);
      ledger.delete(PREFIX + received.size());
    }
  }
}
