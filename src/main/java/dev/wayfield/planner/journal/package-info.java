/** How entries reach the planners: which partition takes them, and what fits in one. */
@NullMarked
package dev.wayfield.planner.journal;

import org.jspecify.annotations.NullMarked;
