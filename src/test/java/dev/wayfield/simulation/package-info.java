/**
 * Judges the planner by the contract alone. A {@code Scenario} invents events, the {@code Judge}
 * holds every output to the {@code Invariant}s, and the {@code Reference} says what the right route
 * is with doubles, hash maps and textbook Dijkstra. None of them shares code with the planner, and
 * where the contract can be read in several ways, each reading is accepted.
 */
@NullMarked
package dev.wayfield.simulation;

import org.jspecify.annotations.NullMarked;
