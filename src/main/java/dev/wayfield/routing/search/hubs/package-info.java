/**
 * Routes by routing tables: from the start to its region's hub, across the hubs, and down to the
 * goal. They are quick to find, and cost a little more than the cheapest.
 *
 * <p>The layout is cut once into {@linkplain BlockPartition blocks}. Edits decide how each block
 * divides into regions, so the tables depend on the map as it is and not on its past.
 */
@NullMarked
package dev.wayfield.routing.search.hubs;

import org.jspecify.annotations.NullMarked;
