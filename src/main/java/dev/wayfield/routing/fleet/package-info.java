/**
 * Keeps the members of a fleet apart. The {@link dev.wayfield.routing.fleet.ReservationTable} alone
 * decides who holds what. The planners only propose moves, so a fault in one can cost throughput
 * but never safety.
 */
@NullMarked
package dev.wayfield.routing.fleet;

import org.jspecify.annotations.NullMarked;
