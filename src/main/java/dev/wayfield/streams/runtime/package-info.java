/**
 * All that overrides the behaviour of Kafka Streams: its settings, clients, commits, assignment and
 * fencing.
 */
@NullMarked
package dev.wayfield.streams.runtime;

import org.jspecify.annotations.NullMarked;
