/**
 * Tells each member which moves lead to its goal, and in a crowd keeps it to lanes. Nothing here
 * knows where the members are, and it is all derived state.
 */
@NullMarked
package dev.wayfield.routing.fleet.guidance;

import org.jspecify.annotations.NullMarked;
