package dev.wayfield.map.mesh;

/** What keeps agents off some ground, from the weakest to the strongest. */
public enum Obstacle {
  NONE,
  /** An area that one request avoids. */
  AVOIDED,
  /** An agent that is inside is led out. */
  CLOSURE,
  /** A permanent wall, or the border of the mesh. */
  WALL;

  public boolean isAtLeast(Obstacle other) {
    return compareTo(other) >= 0;
  }
}
