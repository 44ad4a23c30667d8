/** How entries reach the planners, and which partition takes them. */
@NullMarked
package dev.wayfield.engine.journal;

import org.jspecify.annotations.NullMarked;
