/** Draws a live map as a PNG image, with what a search or a table made of it. Needs no display. */
@NullMarked
package dev.wayfield.picture;

import org.jspecify.annotations.NullMarked;
