package dev.wayfield.map;

/**
 * A place that lies on a map: its node, and its coordinates as answers give them. Only on a mesh
 * can two spots of one node differ. The coordinates are NaN on a graph that has none.
 */
public record Spot(int node, double x, double y) {}
