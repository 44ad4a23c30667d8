/**
 * The public service: {@link dev.wayfield.streams.WayfieldService} and its options. The other
 * classes here set up its topics and join its parts, and are internal.
 */
@NullMarked
package dev.wayfield.streams;

import org.jspecify.annotations.NullMarked;
