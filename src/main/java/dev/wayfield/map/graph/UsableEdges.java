package dev.wayfield.map.graph;

import dev.wayfield.map.Adjacency;

/** The edges of a graph's definition that one class of profiles may use. It is immutable. */
public final class UsableEdges {
  private final Adjacency arcs;
  private final EdgeAccess access;
  private final int profileClass;
  private final boolean limitsUTurns;
  private final boolean anyIsDestinationOnly;

  UsableEdges(Adjacency arcs, EdgeAccess access, int profileClass) {
    this.arcs = arcs;
    this.access = access;
    this.profileClass = profileClass;
    limitsUTurns = access.limitsUTurns(profileClass);
    anyIsDestinationOnly = access.destinationOnly.stream().anyMatch(this::includes);
  }

  /** Loops are left out, since no route with turns takes one. */
  public boolean includes(int arc) {
    return access.allows(arc, profileClass) && arcs.tail(arc) != arcs.head(arc);
  }

  public boolean joins(int from, int to) {
    return arcs.anyArc(from, to, this::includes);
  }

  /** Whether these agents turn round only at junctions and dead ends. */
  public boolean limitsUTurns() {
    return limitsUTurns;
  }

  public boolean anyIsDestinationOnly() {
    return anyIsDestinationOnly;
  }

  /** A route lists only nodes, so a step is for destinations only if all its parallel edges are. */
  public boolean isDestinationOnly(int from, int to) {
    return anyIsDestinationOnly
        && joins(from, to)
        && !arcs.anyArc(from, to, arc -> includes(arc) && !access.destinationOnly.get(arc));
  }
}
