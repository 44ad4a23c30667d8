/**
 * Checks each map change, gives it its version and passes it on to the planners. Like them, it has
 * no Kafka and no clock: time arrives with each input.
 */
@NullMarked
package dev.wayfield.planner.keeper;

import org.jspecify.annotations.NullMarked;
