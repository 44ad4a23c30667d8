package dev.wayfield.map.mesh;

/** Ground on which an agent's centre cannot be, because its disc would overlap an obstacle. */
public record Margin(Patch patch, Obstacle obstacle) {}
