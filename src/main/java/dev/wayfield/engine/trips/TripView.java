package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.routing.path.Route;
import org.jspecify.annotations.Nullable;

/**
 * An open trip, as of its last evaluation.
 *
 * @param route null if it has none
 * @param position where on that route its agent is
 */
public record TripView(ValidatedRequest request, @Nullable Route route, Route.Position position) {}
