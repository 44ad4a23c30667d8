/**
 * Trips and waiting requests: what each was last told, when it must be told something new, and
 * which of them a map change concerns.
 *
 * <p>The indexes here are derived state, and may offer more trips than a change concerns. So only a
 * test on logical state may pick the trips that are looked at, or a restored planner would differ.
 */
@NullMarked
package dev.wayfield.planner.trips;

import org.jspecify.annotations.NullMarked;
