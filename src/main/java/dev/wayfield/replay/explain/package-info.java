/** Tells in plain words what happened to one agent or one query in a recording. */
@NullMarked
package dev.wayfield.replay.explain;

import org.jspecify.annotations.NullMarked;
