/**
 * Tests the planner against the contract alone. Package {@code generate} invents events, {@code
 * check} holds every output to the invariants, and {@code reference} says what the right route is.
 * None of them shares code with the planner. Where the contract can be read in several ways, each
 * reading is accepted.
 */
@NullMarked
package dev.wayfield.simulation;

import org.jspecify.annotations.NullMarked;
