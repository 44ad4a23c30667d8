/**
 * Runs the map keeper, the intake and the planner on Kafka Streams: their topology, stores and
 * topics. It translates and wires; no routing decision is made here. {@link
 * dev.wayfield.streams.WayfieldService} and its options are public, and the rest is internal.
 */
@NullMarked
package dev.wayfield.streams;

import org.jspecify.annotations.NullMarked;
