package dev.wayfield.routing.fleet.pibt;

/** When a mover may enter a node that another leaves. */
public enum Traffic {
  /**
   * In the same step, as in the benchmarks. Later steps count for less, since they may never be
   * taken.
   */
  LOCK_STEP(-2),

  /**
   * Only once it has been left, since real robots may be late. Later steps count for more: making
   * way costs at once and pays only then, so a crowd would otherwise never do it.
   */
  SPACED(3);

  /** What the regret of a first step is multiplied by. */
  static final int FIRST_WEIGHT = 8;

  private final int weightPerStep;

  Traffic(int weightPerStep) {
    this.weightPerStep = weightPerStep;
  }

  /** What a regret counts for, at a time of the window. */
  int weigh(int regret, int time) {
    return regret * (FIRST_WEIGHT + weightPerStep * time);
  }
}
