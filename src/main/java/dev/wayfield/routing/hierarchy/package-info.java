/**
 * A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2014). Its shape depends on a
 * graph's arcs alone, and its weights follow the edits. Weights that were updated equal those
 * computed afresh, and so do the paths.
 */
@NullMarked
package dev.wayfield.routing.hierarchy;

import org.jspecify.annotations.NullMarked;
