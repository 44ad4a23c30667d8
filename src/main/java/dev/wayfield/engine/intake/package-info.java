/**
 * Joins each agent's requests with its positions, and sends both to the planner that owns the goal.
 * It hears nothing back, and like the planners it has no Kafka and no clock.
 */
@NullMarked
package dev.wayfield.engine.intake;

import org.jspecify.annotations.NullMarked;
