package dev.wayfield.routing.path;

/** The forms in which legs are stored. */
public enum LegFormat {
  /** Neighbouring cells of a grid. */
  GRID_STEPS,
  /** Neighbouring nodes of a graph, and how much of the first and last edges is travelled. */
  NODES,
  /** The corners of straight lines across a grid. */
  SMOOTH,
  /** A line across the polygons of a mesh. */
  MESH,

  /** Legs of another format, with links between them. */
  LINKED
}
