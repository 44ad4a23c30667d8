/**
 * Records a run from a cluster, and reads and writes recordings as streams. The planner is
 * deterministic, so its journal and a starting state are the whole run.
 */
@NullMarked
package dev.wayfield.replay.recording;

import org.jspecify.annotations.NullMarked;
