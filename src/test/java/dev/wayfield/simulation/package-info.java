/**
 * Tests the planner against the contract alone. The {@code Random} classes invent events, the
 * checkers hold every output to the invariants, and the {@code Reference} classes say what the
 * right route is. None of them shares code with the planner. Where the contract can be read in
 * several ways, each reading is accepted.
 */
@NullMarked
package dev.wayfield.simulation;

import org.jspecify.annotations.NullMarked;
