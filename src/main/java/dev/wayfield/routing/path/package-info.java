/** Whole routes, and how each kind of map turns the nodes of a search into their legs. */
@NullMarked
package dev.wayfield.routing.path;

import org.jspecify.annotations.NullMarked;
