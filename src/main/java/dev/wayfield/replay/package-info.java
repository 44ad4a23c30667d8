/**
 * Captures a run, runs it again and explains it. The planner is deterministic, so its journal and a
 * starting state are the whole run. Everything here streams: memory follows the planners' state,
 * never the length of a recording.
 */
@NullMarked
package dev.wayfield.replay;

import org.jspecify.annotations.NullMarked;
