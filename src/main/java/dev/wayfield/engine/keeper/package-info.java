/**
 * Checks each map change, gives it its version and passes it on to the planners. Like them, it has
 * no Kafka and no clock: time arrives with each input.
 */
@NullMarked
package dev.wayfield.engine.keeper;

import org.jspecify.annotations.NullMarked;
