/** Counts the work of an instance, watches its brokers, and reports both. */
@NullMarked
package dev.wayfield.streams.metrics;

import org.jspecify.annotations.NullMarked;
