package dev.wayfield.engine.tables;

/**
 * How much a request wants a table for its goal.
 *
 * @param explicit whether it names the algorithm {@code table}
 * @param trip whether it is a trip, which will need the table again
 * @param hasHierarchy whether a contraction hierarchy would find its route otherwise
 */
public record TableDemand(boolean explicit, boolean trip, boolean hasHierarchy) {}
