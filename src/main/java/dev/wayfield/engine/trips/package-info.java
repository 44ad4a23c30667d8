/**
 * The handler of route requests: what each trip was last told, when it must be told something new,
 * and which trips a map change affects.
 *
 * <p>The indexes here are derived state, and may offer more trips than a change affects. So only a
 * test on logical state may pick the trips to evaluate, or a restored planner would differ.
 */
@NullMarked
package dev.wayfield.engine.trips;

import org.jspecify.annotations.NullMarked;
