/**
 * From a request and a map to a route: validation, waypoints, and the choice between a table and a
 * search. It knows nothing of trips, or of what was sent before.
 */
@NullMarked
package dev.wayfield.engine.router;

import org.jspecify.annotations.NullMarked;
