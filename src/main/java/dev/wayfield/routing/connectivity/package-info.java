/**
 * Says whether nodes are connected, so that no search has to exhaust a map to find that they are
 * not.
 */
@NullMarked
package dev.wayfield.routing.connectivity;

import org.jspecify.annotations.NullMarked;
