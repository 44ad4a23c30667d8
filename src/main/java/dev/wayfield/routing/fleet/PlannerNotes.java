package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;

/**
 * What the planners remember about one member between calls. It is logical state, and is stored
 * with the member, so call {@link Fleet#touch} after changing it.
 */
public final class PlannerNotes {
  private final JamNotes jam = new JamNotes();

  public JamNotes jam() {
    return jam;
  }

  /** Forgets all that depends on the map or on where the member was. */
  void clear() {
    jam.clear();
  }

  public void pack(Packer out) {
    jam.pack(out);
  }

  public void unpack(Unpacker in, Layout layout) {
    jam.unpack(in, layout);
  }
}
