/**
 * The maps and fleets of a cluster as an outside reader sees them. The service decides; this only
 * follows it.
 */
@NullMarked
package dev.wayfield.tools.mirror;

import org.jspecify.annotations.NullMarked;
