/** Grids as maps: their cells, their rules of movement, and where places and areas lie on them. */
@NullMarked
package dev.wayfield.map.grid;

import org.jspecify.annotations.NullMarked;
