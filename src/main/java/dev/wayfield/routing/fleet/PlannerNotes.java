package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;

/**
 * What the planners remember about one member between calls. It is logical state, and is stored
 * with the member, so call {@link Fleet#touch} after changing it.
 */
public final class PlannerNotes {
  public static final int NO_INTENT = -1;

  private final JamNotes jam = new JamNotes();
  int intent = NO_INTENT;

  /** The node that a round has promised it, as soon as the holder has left. */
  public int intent() {
    return intent;
  }

  public JamNotes jam() {
    return jam;
  }

  /** Forgets all that depends on the map or on where the member was. */
  void clear() {
    intent = NO_INTENT;
    jam.clear();
  }

  public void pack(Packer out) {
    out.putInt(intent);
    jam.pack(out);
  }

  public void unpack(Unpacker in, Layout layout) {
    intent = in.nextInt();
    jam.unpack(in, layout);
  }
}
