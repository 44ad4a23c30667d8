/** The searches that work on grids alone. */
@NullMarked
package dev.wayfield.routing.search.grid;

import org.jspecify.annotations.NullMarked;
