package dev.wayfield.engine.router;

/** What the router makes of some waypoints. */
public sealed interface RouteResult permits FoundRoute, Refusal {}
