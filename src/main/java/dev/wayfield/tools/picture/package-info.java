/**
 * Draws a live map as a PNG image, with a route, the explored nodes or a distance table. Needs no
 * display.
 */
@NullMarked
package dev.wayfield.tools.picture;

import org.jspecify.annotations.NullMarked;
