package dev.wayfield.routing.fleet;

import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;

/**
 * What the planners remember about one member between calls. It is logical state, and is stored
 * with the member, so call {@link Fleet#touch} after changing it.
 */
public final class PlannerNotes {
  /** Forgets all that depends on the map or on where the member was. */
  void clear() {}

  public void pack(Packer out) {}

  public void unpack(Unpacker in) {}
}
