package dev.wayfield.map;

import org.jspecify.annotations.Nullable;

/**
 * An agent as routing sees it: what its request says, filled in from its declared profile.
 *
 * @param profile the name of that profile, if it has one
 * @param speed that profile's, or {@link Speeds#UNKNOWN}
 * @param fastest whether it wants the route that takes the least time
 */
public record AgentSpec(
    @Nullable String profile, double radius, double turnCost, double speed, boolean fastest) {}
