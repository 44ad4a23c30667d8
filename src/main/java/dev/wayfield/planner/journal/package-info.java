/** How entries reach the planners: which partition takes them, and the limits on the input. */
@NullMarked
package dev.wayfield.planner.journal;

import org.jspecify.annotations.NullMarked;
