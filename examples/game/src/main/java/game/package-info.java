/** A game server with Wayfield's planner inside it. */
@NullMarked
package game;

import org.jspecify.annotations.NullMarked;
