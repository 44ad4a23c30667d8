/** A leg: a path between two points, in the shape that an agent is sent. */
@NullMarked
package dev.wayfield.routing.leg;

import org.jspecify.annotations.NullMarked;
