package dev.wayfield.tools.sim;

/** One of a simulation's agents. Only the simulation's thread calls it. */
interface Actor {
  /** Does what is due by now. */
  void tick(long nowMs);

  /** Whether the others may set out. A member must first hold its place. */
  boolean isReady();

  /** Ends its trip, and has the service forget it. */
  void leave(long nowMs);
}
