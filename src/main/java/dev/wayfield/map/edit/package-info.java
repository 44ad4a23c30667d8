/** Applies edits to a map, and reports what they changed. */
@NullMarked
package dev.wayfield.map.edit;

import org.jspecify.annotations.NullMarked;
