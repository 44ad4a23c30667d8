package game;

import org.jspecify.annotations.Nullable;

/** One character. */
final class Actor {
  enum Role {
    /** Runs errands like a villager, at half the pace. */
    PLAYER,
    /** Runs errands between the town's places, and walks through other characters. */
    VILLAGER,
    /** Runs errands as a member of the fleet, so no two porters ever share a cell. */
    PORTER,
    /** Chases the player. */
    WOLF
  }

  final String name;
  final Role role;
  Cell cell;

  /** The name of the place that its errand leads to. */
  String destination = "";

  /** The step that the planner last gave it, until it has taken that. */
  @Nullable Cell next;

  /** Whether a door has shut on a step that this porter was granted. */
  boolean grantCut;

  Actor(String name, Role role, Cell cell) {
    this.name = name;
    this.role = role;
    this.cell = cell;
  }
}
