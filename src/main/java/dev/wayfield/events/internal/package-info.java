/**
 * The records that Wayfield keeps for itself, generated from {@code src/main/avro}, and the binary
 * form of all records. Stored data stays readable, but these classes are not public.
 */
@NullMarked
package dev.wayfield.events.internal;

import org.jspecify.annotations.NullMarked;
