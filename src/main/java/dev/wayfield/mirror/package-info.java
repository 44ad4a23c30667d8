/**
 * The maps of a cluster as an outside reader sees them, from the public topics alone. The service
 * decides what is accepted; this only follows it.
 */
@NullMarked
package dev.wayfield.mirror;

import org.jspecify.annotations.NullMarked;
