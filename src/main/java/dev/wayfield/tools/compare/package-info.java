/**
 * Runs the algorithms side by side on one map, and says which suits it. It times the searches and
 * tables themselves, with no planner around them.
 */
@NullMarked
package dev.wayfield.tools.compare;

import org.jspecify.annotations.NullMarked;
