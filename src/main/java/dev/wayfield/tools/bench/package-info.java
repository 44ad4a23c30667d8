/**
 * The load test: sends positions through Kafka, times their answers, and does the same to a bare
 * topology for comparison. It prints nothing, and leaves nothing on a cluster.
 */
@NullMarked
package dev.wayfield.tools.bench;

import org.jspecify.annotations.NullMarked;
