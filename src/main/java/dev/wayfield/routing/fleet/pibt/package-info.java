/**
 * Plans the next moves of members that each take one node, a few steps ahead and with no memory.
 */
@NullMarked
package dev.wayfield.routing.fleet.pibt;

import org.jspecify.annotations.NullMarked;
