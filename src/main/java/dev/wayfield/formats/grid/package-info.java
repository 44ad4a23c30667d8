/** The readers of grids. */
@NullMarked
package dev.wayfield.formats.grid;

import org.jspecify.annotations.NullMarked;
