package dev.wayfield.routing.reach;

/**
 * Finds all that lies within a cost of some starts, in steps. It always takes the same steps, so a
 * new search that is advanced to the {@link #work} of an old one goes on just as that would.
 */
public interface ReachSearch {
  /** Goes on until its work is at least this. Returns whether it has found everything. */
  boolean advanceTo(long work);

  long work();

  /** How many cells, nodes or polygons it has found. */
  int count();

  /** The polygons round those, drawn more coarsely if they would have more corners than this. */
  Outlines outlines(int maxCorners);
}
