/**
 * The public service: {@link dev.wayfield.streams.WayfieldService} and its options. The other
 * classes here set up its topics and join its parts, and are internal.
 *
 * <ul>
 *   <li>{@code topology} has the processors and their stores.
 *   <li>{@code runtime} has all that overrides the behaviour of Kafka Streams.
 *   <li>{@code metrics} counts the work and watches the brokers.
 * </ul>
 */
@NullMarked
package dev.wayfield.streams;

import org.jspecify.annotations.NullMarked;
