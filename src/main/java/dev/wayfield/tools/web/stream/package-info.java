/**
 * Streams answers as server-sent events. An event's id is the stream's offset in every partition of
 * the answer topics, so any server can resume from it, and none stores anything. Kafka is also the
 * only buffer: a stream whose reader is slow stops at an offset, and is served from there later.
 */
@NullMarked
package dev.wayfield.tools.web.stream;

import org.jspecify.annotations.NullMarked;
