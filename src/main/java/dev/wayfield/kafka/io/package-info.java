/** Writes events to topics and reads them back, for the client and the commands. */
@NullMarked
package dev.wayfield.kafka.io;

import org.jspecify.annotations.NullMarked;
