/**
 * The planner inside a program of your own. This package is public, and needs neither Kafka nor a
 * web server on the class path. Start with {@link dev.wayfield.local.LocalPlanner}.
 */
@NullMarked
package dev.wayfield.local;

import org.jspecify.annotations.NullMarked;
