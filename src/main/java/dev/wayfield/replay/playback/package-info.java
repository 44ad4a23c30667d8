/** Runs a recording again: to verify it, to export it, or without some of its map changes. */
@NullMarked
package dev.wayfield.replay.playback;

import org.jspecify.annotations.NullMarked;
