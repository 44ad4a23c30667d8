package dev.wayfield.routing.fleet.pibt;

/** When a mover may enter a node that another leaves. */
public enum Traffic {
  /** In the same step, as in the benchmarks, where all move at one instant. */
  LOCK_STEP,

  /** Only once it has been left, since real robots may be late. */
  SPACED
}
