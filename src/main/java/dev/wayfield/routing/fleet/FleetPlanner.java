package dev.wayfield.routing.fleet;

import dev.wayfield.routing.path.WorkMeter;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Proposes the moves of a fleet's members. Whatever it remembers between calls is in their {@link
 * PlannerNotes}, or has no effect on what it proposes.
 */
public final class FleetPlanner {
  private final Fleet fleet;
  private final WorkMeter meter;

  public FleetPlanner(Fleet fleet, WorkMeter meter) {
    this.fleet = fleet;
    this.meter = meter;
  }

  /**
   * Lengthens the path of a member that has just reported, has a new goal, or whose blocker has
   * just moved. It is quick and local. If the member needs more, it is left waiting for a round.
   */
  public void advance(Member member) {
    while (member.hasGoal() && member.wantsMore()) {
      meter.add(1);
      Spot next = member.nextOnRoute();
      if (next == null) {
        break;
      }
      if (!fleet.reserve(member, next)) {
        List<Member> blockers = fleet.table().blockers(member, member.holds().end(), next);
        fleet.waitFor(member, blockers.isEmpty() ? null : blockers.get(0), null);
        return;
      }
    }
    fleet.stopWaiting(member);
  }

  /**
   * Plans for the members that wait, and moves others out of their way.
   *
   * @param hasRoom false once the entry's work is spent. The rest can wait for the next round.
   */
  public void round(BooleanSupplier hasRoom) {
    for (Member member : fleet.waiting().stream().sorted(Member.BY_PRIORITY).toList()) {
      if (hasRoom.getAsBoolean() && !member.notes().jam().steers()) {
        advance(member);
      }
    }
  }

  /** Where a member will probably go after its path, up to so many places. It changes nothing. */
  public List<Spot> forecast(Member member, int places) {
    if (member.nextOnRoute() == null) {
      return List.of();
    }
    List<Spot> route = member.itinerary().route();
    int first = member.holds().path().size();
    return route.subList(first, Math.min(route.size(), first + places));
  }
}
