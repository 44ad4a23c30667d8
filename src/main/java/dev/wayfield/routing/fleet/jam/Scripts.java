package dev.wayfield.routing.fleet.jam;

import static java.util.Objects.requireNonNull;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Script;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.StepRules;
import dev.wayfield.routing.path.WorkMeter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Carries out the members' {@linkplain Script scripts}, and drops those that no longer hold. */
final class Scripts {
  private final Fleet fleet;
  private final WorkMeter meter;

  private final Consumer<Member> handBack;

  /** {@code handBack} plans for a member whose joint script has ended. */
  Scripts(Fleet fleet, WorkMeter meter, Consumer<Member> handBack) {
    this.handBack = handBack;
    this.fleet = fleet;
    this.meter = meter;
  }

  static boolean isInJointScript(Member member) {
    Script script = member.notes().jam().script();
    return script != null && script.isJoint();
  }

  /** Gives each member that moves in a solution its part, and begins. */
  void start(Member leader, List<JointSearch.Turn> solution) {
    Map<Member, List<Spot>> steps = new LinkedHashMap<>();
    Map<Member, IntList> turns = new HashMap<>();
    steps.put(leader, new ArrayList<>());
    int count = 0;
    for (JointSearch.Turn turn : solution) {
      for (Spot step : turn.move().steps()) {
        steps.computeIfAbsent(turn.member(), unused -> new ArrayList<>()).add(step);
        turns.computeIfAbsent(turn.member(), unused -> new IntArrayList()).add(count++);
      }
    }
    List<Long> cast = steps.keySet().stream().map(Member::number).toList();
    steps.forEach(
        (member, part) -> {
          member.notes().jam().setImpasse(null);
          member.notes().jam().headway().forgive();
          fleet.setScript(
              member,
              Script.joint(part, turns.getOrDefault(member, IntList.of()).toIntArray(), cast));
        });
    run(leader);
  }

  /** Reserves what it can of a member's script. False if the member is left to other planners. */
  boolean run(Member member) {
    Script script = member.notes().jam().script();
    if (script == null) {
      return false;
    }
    if (!script.isJoint()) {
      return runDetour(member);
    }
    runJoint(script.cast());
    return true;
  }

  /** Drops a detour, since another way may be better now, and a joint script that is closed. */
  void onMapChanged(Member member) {
    Script script = member.notes().jam().script();
    if (script == null || script.isDone()) {
      return;
    }
    List<Spot> ahead = RouteAhead.placesOf(member, Integer.MAX_VALUE);
    if (!script.isJoint()
        || !IntStream.range(1, ahead.size())
            .allMatch(i -> StepRules.allows(member.itinerary(), ahead.get(i - 1), ahead.get(i)))) {
      drop(member);
      // The next round plans for it afresh.
      fleet.waitFor(member, null, null);
    }
  }

  private boolean runDetour(Member member) {
    while (!scriptOf(member).isDone() && member.wantsMore()) {
      if (!reserveNext(member)) {
        List<Member> blockers = blockersOf(member);
        if (blockers.isEmpty()) {
          drop(member);
          return false;
        }
        fleet.waitFor(member, blockers.get(0), null);
        return true;
      }
    }
    if (scriptOf(member).isDone()) {
      // Other planners may take back what is not granted.
      fleet.grant(member);
      if (member.holds().granted() == member.holds().reserved()) {
        fleet.setScript(member, null);
        return false;
      }
    }
    fleet.stopWaiting(member);
    return true;
  }

  private void runJoint(List<Long> numbers) {
    List<Member> cast = new ArrayList<>();
    for (long number : numbers) {
      Member member = fleet.member(number);
      if (member != null && isInJointScript(member) && scriptOf(member).cast().equals(numbers)) {
        cast.add(member);
      }
    }
    if (cast.size() < numbers.size()) {
      abandon(cast);
      return;
    }
    Comparator<Member> byTurn = Comparator.comparingInt(member -> scriptOf(member).turn());
    for (Member next = Collections.min(cast, byTurn);
        !scriptOf(next).isDone();
        next = Collections.min(cast, byTurn)) {
      if (!reserveNext(next)) {
        await(next, cast);
        return;
      }
    }
    for (Member member : cast) {
      fleet.setScript(member, Script.DONE);
    }
    cast.forEach(handBack);
  }

  /** By the plan, only members that are already on their way out can be in the way. */
  private void await(Member next, List<Member> cast) {
    blockersOf(next).stream()
        .filter(other -> other.holds().reserved() > 0 && !fleet.isParked(other))
        .findFirst()
        .ifPresentOrElse(
            leaving ->
                cast.forEach(
                    member -> fleet.waitFor(member, member.equals(leaving) ? next : leaving, null)),
            () -> abandon(cast));
  }

  private void abandon(List<Member> cast) {
    cast.forEach(this::drop);
    cast.forEach(handBack);
  }

  /** What was granted stays. */
  private void drop(Member member) {
    fleet.setScript(member, null);
    fleet.release(member);
  }

  private boolean reserveNext(Member member) {
    Script script = scriptOf(member);
    meter.add(1);
    if (!fleet.reserve(member, script.steps().get(0))) {
      return false;
    }
    fleet.setScript(member, script.rest());
    return true;
  }

  private List<Member> blockersOf(Member member) {
    return fleet.table().blockers(member, member.holds().end(), scriptOf(member).steps().get(0));
  }

  private static Script scriptOf(Member member) {
    return requireNonNull(member.notes().jam().script());
  }
}
