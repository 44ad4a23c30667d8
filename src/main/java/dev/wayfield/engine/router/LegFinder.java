package dev.wayfield.engine.router;

import dev.wayfield.map.Snap;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.Waypoint;

/** Finds one leg of a route. */
interface LegFinder {
  LegResult find(Waypoints waypoints, Snap from, Waypoint to);
}
