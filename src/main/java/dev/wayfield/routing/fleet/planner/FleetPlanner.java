package dev.wayfield.routing.fleet.planner;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.guidance.Choices;
import dev.wayfield.routing.fleet.guidance.Guide;
import dev.wayfield.routing.fleet.pibt.MovePlanner;
import dev.wayfield.routing.fleet.pibt.Traffic;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Proposes the moves of a fleet's members. Whatever it remembers between calls is in their {@link
 * PlannerNotes}, or has no effect on what it proposes.
 */
public final class FleetPlanner {
  private final Fleet fleet;
  private final WorkMeter meter;
  private final Steering steering;
  private final Stepper stepper;
  private final MovePlanner planner;

  public FleetPlanner(Fleet fleet, WorkMeter meter) {
    this.fleet = fleet;
    this.meter = meter;
    steering = new Steering(fleet);
    stepper = new Stepper(fleet, steering, meter);
    planner = new MovePlanner(fleet.layout(), Traffic.SPACED);
  }

  /**
   * Lengthens the path of a member that has just reported, has a new goal, or whose blocker has
   * just moved. It is quick and local. If the member needs more, it is left waiting for a round.
   */
  public void advance(Member member) {
    stepper.advance(member);
  }

  /**
   * Plans for the members that wait, and moves others out of their way.
   *
   * @param hasRoom false if the entry's work is spent. The members then wait for the next round.
   */
  public void round(BooleanSupplier hasRoom) {
    if (hasRoom.getAsBoolean()) {
      List<Member> waiting =
          fleet.waiting().stream()
              .filter(member -> !member.notes().jam().steers())
              .sorted(Member.BY_PRIORITY)
              .toList();
      meter.add(new Round(fleet, steering, stepper).run(waiting, planner));
    }
  }

  /** Where a member will probably go after its path, up to so many places. It changes nothing. */
  public List<Spot> forecast(Member member, int places) {
    if (steering.keepsToLanes(member)) {
      return forecastInLanes(member, places);
    }
    if (member.nextOnRoute() == null) {
      return List.of();
    }
    List<Spot> route = member.itinerary().route();
    int first = member.holds().path().size();
    return route.subList(first, Math.min(route.size(), first + places));
  }

  private List<Spot> forecastInLanes(Member member, int places) {
    Guide guide = steering.guideOf(member);
    var choices = new Choices();
    List<Spot> ahead = new ArrayList<>();
    for (int node = member.end(); ahead.size() < places; ) {
      guide.choices(node, choices);
      int next = choices.node(choices.best());
      if (next == node) {
        break;
      }
      ahead.add(member.stepTo(node, next, fleet.layout()));
      node = next;
    }
    return ahead;
  }
}
