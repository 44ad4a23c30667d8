/**
 * Runs the map keeper, the intake and the planner on Kafka Streams: their topology, stores and
 * topics. It translates and wires; no routing decision is made here. {@link
 * dev.wayfield.streams.WayfieldService} and its options are public, and the rest is internal.
 *
 * <ul>
 *   <li>What runs: {@code ServiceTopology} joins three processors, each a {@code Shell} around a
 *       state machine, by {@code Channels}.
 *   <li>How it runs: {@code StreamsSettings}, and {@code NamedClients} with the parts that fence,
 *       time and pace transactions.
 *   <li>What it needs of a cluster: {@code TopicSpecs} and {@code TopicSetup}.
 *   <li>How it is watched: {@code Activity} and {@code Lookout}, read by {@code ServiceMetrics}.
 *   <li>What the load test runs: {@code MeasuredInstance} and {@code BareTopology}.
 * </ul>
 */
@NullMarked
package dev.wayfield.streams;

import org.jspecify.annotations.NullMarked;
