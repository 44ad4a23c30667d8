/** Estimates of the weight that remains to the goals, from geometry or from landmarks. */
@NullMarked
package dev.wayfield.routing.search.heuristic;

import org.jspecify.annotations.NullMarked;
