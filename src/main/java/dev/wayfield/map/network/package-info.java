/**
 * A map as searches and tables see it: open states joined by weighted arcs, for one profile, with
 * all edits applied.
 */
@NullMarked
package dev.wayfield.map.network;

import org.jspecify.annotations.NullMarked;
