/** Moves the members of a live fleet, which report one at a time and may be late. */
@NullMarked
package dev.wayfield.routing.fleet.planner;

import org.jspecify.annotations.NullMarked;
