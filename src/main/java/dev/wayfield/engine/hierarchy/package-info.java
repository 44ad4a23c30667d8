/**
 * Decides which graphs have a contraction hierarchy, and prepares them a slice at a time. Those
 * decisions and that progress are stored, so no answer depends on how long anything took.
 */
@NullMarked
package dev.wayfield.engine.hierarchy;

import org.jspecify.annotations.NullMarked;
