package dev.wayfield.engine.fleet;

/**
 * How a planner's fleets are doing.
 *
 * @param held how many members have a route, and may not move
 * @param jammed how many of those are in a jam with no known solution
 * @param longestWaitMs how long the one has waited that has waited longest
 * @param arrivals how many trips have arrived since the planner was made
 * @param rounds likewise, how many rounds it has planned
 */
public record FleetStats(
    int members, int held, int jammed, long longestWaitMs, long arrivals, long rounds) {
  public static final FleetStats NONE = new FleetStats(0, 0, 0, 0, 0, 0);

  public FleetStats plus(FleetStats other) {
    return new FleetStats(
        members + other.members,
        held + other.held,
        jammed + other.jammed,
        Math.max(longestWaitMs, other.longestWaitMs),
        arrivals + other.arrivals,
        rounds + other.rounds);
  }
}
