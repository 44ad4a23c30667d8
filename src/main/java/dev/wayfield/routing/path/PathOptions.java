package dev.wayfield.routing.path;

/**
 * The options of a request that decide the shape of its path.
 *
 * @param smooth whether to cut across the cells of a grid
 * @param radius how far such a cut must stay from walls
 */
public record PathOptions(boolean smooth, double radius) {}
