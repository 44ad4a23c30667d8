package dev.wayfield.map;

/** A point that lies on a map, and its node. The coordinates are NaN on a graph that has none. */
public record Snap(int node, double x, double y) {}
