package dev.wayfield.planner.routing;

import dev.wayfield.map.Spot;

/** Finds one leg of a route. */
interface LegFinder {
  LegResult find(Ends waypoints, Spot from, Stop to);
}
