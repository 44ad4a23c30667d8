/** The processors that run the state machines on Kafka Streams, their stores and their topics. */
@NullMarked
package dev.wayfield.streams.topology;

import org.jspecify.annotations.NullMarked;
