/**
 * Turns ordered inputs into answers. A replay must give the same bytes, so nothing here depends on
 * Kafka, a clock, a thread or hash order. Time arrives with each input.
 */
@NullMarked
package dev.wayfield.engine;

import org.jspecify.annotations.NullMarked;
