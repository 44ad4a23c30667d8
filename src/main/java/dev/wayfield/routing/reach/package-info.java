/** All that lies within a cost of some places, and the polygons round it. */
@NullMarked
package dev.wayfield.routing.reach;

import org.jspecify.annotations.NullMarked;
