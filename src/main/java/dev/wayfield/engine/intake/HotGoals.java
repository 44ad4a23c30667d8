package dev.wayfield.engine.intake;

import dev.wayfield.events.internal.IntakeTicket;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Counts an intake's trips by goal, to find the goals that are too much for one planner. */
final class HotGoals {
  /** Fewer trips would not repay another copy of the goal's table. */
  private static final int MIN_TRIPS = 16;

  private final Int2IntOpenHashMap tripsByGoal = new Int2IntOpenHashMap();
  private int trips;

  void add(@Nullable IntakeTicket trip) {
    if (trip != null && trip.getGoal() != null) {
      trips++;
      tripsByGoal.addTo(trip.getGoal(), 1);
    }
  }

  void remove(@Nullable IntakeTicket trip) {
    if (trip != null && trip.getGoal() != null) {
      trips--;
      if (tripsByGoal.addTo(trip.getGoal(), -1) == 1) {
        tripsByGoal.remove(trip.getGoal().intValue());
      }
    }
  }

  /** Whether one goal has more than a planner's even share of all trips. */
  boolean isHot(int goal, int planners) {
    int itsTrips = tripsByGoal.get(goal);
    return itsTrips >= MIN_TRIPS && (long) itsTrips * planners > trips;
  }
}
