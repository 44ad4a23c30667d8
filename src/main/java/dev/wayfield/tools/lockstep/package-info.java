/** Runs the fleet planner on benchmark instances, in which all agents step at one instant. */
@NullMarked
package dev.wayfield.tools.lockstep;

import org.jspecify.annotations.NullMarked;
