/** The reader of maps from the Tiled editor. */
@NullMarked
package dev.wayfield.formats.tiled;

import org.jspecify.annotations.NullMarked;
