/**
 * The contract between the planner and its handlers. The planner owns the maps, the tables and the
 * work budget. A handler owns one kind of request, and the state that this needs.
 */
@NullMarked
package dev.wayfield.engine.handler;

import org.jspecify.annotations.NullMarked;
