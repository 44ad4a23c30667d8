/**
 * Any-angle routes on a navigation mesh: pulling a corridor of polygons taut, improving it, and the
 * exact search Polyanya. Work is counted, never timed, and no result depends on hash order.
 */
@NullMarked
package dev.wayfield.routing.search.mesh;

import org.jspecify.annotations.NullMarked;
