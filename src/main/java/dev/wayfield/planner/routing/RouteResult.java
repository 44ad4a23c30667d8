package dev.wayfield.planner.routing;

/** What the router makes of some waypoints. */
public sealed interface RouteResult permits Plan, Refusal {}
