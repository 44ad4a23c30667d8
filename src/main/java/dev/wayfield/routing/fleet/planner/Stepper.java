package dev.wayfield.routing.fleet.planner;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.PlannerNotes;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.guidance.Choices;
import dev.wayfield.routing.fleet.guidance.SplitMix;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lengthens one member's path by its best step, wherever that is free. It leaves a node that is
 * promised to another, or contested in a crowd, to a round.
 */
final class Stepper {

  private final Fleet fleet;
  private final Steering steering;
  private final WorkMeter meter;
  private final Choices choices = new Choices();
  private final ArcBuffer arcs = new ArcBuffer();

  Stepper(Fleet fleet, Steering steering, WorkMeter meter) {
    this.fleet = fleet;
    this.steering = steering;
    this.meter = meter;
  }

  /** Goes as far as the member's lookahead asks. If it cannot, the member is left waiting. */
  void advance(Member member) {
    if (!member.hasGoal()) {
      fleet.release(member);
    }
    while (member.hasGoal() && member.wantsMore()) {
      meter.add(1);
      List<Spot> wanted = wantedSteps(member);
      if (wanted.isEmpty()) {
        goOnFromEnd(member);
        return;
      }
      if (wanted.stream().noneMatch(next -> take(member, next))) {
        fleet.waitFor(member, blockerOf(member, wanted.get(0)), null);
        return;
      }
    }
    fleet.stopWaiting(member);
  }

  /**
   * Lengthens a path that has left its member's route. If the way on turns back, the member must
   * first get to the end, since no grant has a place twice.
   */
  private void goOnFromEnd(Member member) {
    for (Spot next : member.wayOnFromEnd()) {
      if (!member.wantsMore() || member.holds().hasOnPath(next)) {
        break;
      }
      meter.add(1);
      if (!take(member, next)) {
        fleet.waitFor(member, blockerOf(member, next), null);
        return;
      }
    }
    fleet.stopWaiting(member);
  }

  /** The steps that a member would take if they were free, best first. */
  List<Spot> wantedSteps(Member member) {
    int intent = member.notes().intent();
    if (intent != PlannerNotes.NO_INTENT && fleet.mayStep(member, intent)) {
      return List.of(fleet.stepTo(member, intent));
    }
    if (!steering.keepsToLanes(member)) {
      Spot next = member.nextOnRoute();
      return next == null ? List.of() : List.of(next);
    }
    steering.guideOf(member).choices(member.end(), choices);
    List<Spot> best = new ArrayList<>(2);
    for (int i = 1; i < choices.count(); i++) {
      if (choices.regret(i) == 0) {
        best.add(fleet.stepTo(member, choices.node(i)));
      }
    }
    if (best.size() > 1) {
      // Members that all broke ties alike would crowd one side of the map.
      Collections.rotate(
          best, new SplitMix(member.number() << 32 ^ member.end()).next(best.size()));
      best.sort(Comparator.comparingLong(next -> member.turnWeightTo(next)));
    }
    return best;
  }

  /** Who keeps a member from a step, if anyone does. */
  @Nullable Member blockerOf(Member member, Spot next) {
    List<Member> blockers = fleet.table().blockers(member, member.holds().end(), next);
    return blockers.isEmpty() ? rivalFor(member, next) : blockers.get(0);
  }

  private boolean take(Member member, Spot next) {
    return rivalFor(member, next) == null && fleet.reserve(member, next);
  }

  /** The neighbour for whose sake a member should leave a free spot alone, for now. */
  private @Nullable Member rivalFor(Member member, Spot next) {
    if (!next.isNode()) {
      return null;
    }
    boolean intends = member.notes().intent() == next.node();
    // In a crowd, first come first served gives a tenth less work than letting a round decide.
    boolean defers = !intends && member.holds().reserved() == 0 && steering.keepsToLanes(member);
    member.itinerary().network().arcsInto(next.node(), arcs);
    for (int i = 0; i < arcs.count(); i++) {
      Member other = fleet.table().holder(arcs.node(i));
      if (other == null
          || other.equals(member)
          || other.end() != arcs.node(i)
          || fleet.isParked(other)
          || other.notes().jam().steers()) {
        continue;
      }
      boolean promised =
          other.notes().intent() == next.node()
              && (!intends || Member.BY_PRIORITY.compare(other, member) < 0);
      if (promised || (defers && other.hasGoal())) {
        return other;
      }
    }
    return null;
  }
}
