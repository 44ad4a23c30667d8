/** The readers of graphs. */
@NullMarked
package dev.wayfield.formats.graph;

import org.jspecify.annotations.NullMarked;
