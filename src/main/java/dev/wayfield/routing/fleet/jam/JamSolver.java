package dev.wayfield.routing.fleet.jam;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.JamNotes;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks for a way through a jam for one member, its leader. It searches with as few others as it
 * can: first with those in the leader's way, and then also with those that a search ran into.
 */
final class JamSolver {
  /** How much of the leader's route counts, in steps of its lattice. */
  private static final int WINDOW = 256;

  /** How far the leader may have to go to make up for lost ground, likewise. */
  private static final int MOST_CATCHING_UP = 16;

  private static final int MOST_PARTICIPANTS = 16;

  /** The work that each search gets. The next amount is tried if no group gets through on one. */
  private static final long[] QUICK = {2_000};

  private static final long[] THOROUGH = {2_000, 20_000, 300_000};

  sealed interface Outcome {
    record Solved(List<JointSearch.Turn> turns) implements Outcome {}

    /**
     * It found no way.
     *
     * @param involved the members that it moved or ran into, the leader first
     * @param isProven whether it tried all that those which can move could do
     */
    record Failed(List<Member> involved, boolean isProven) implements Outcome {}
  }

  private final Fleet fleet;
  private final WorkMeter meter;
  private final Member leader;

  /** How much finer than usual the lattices are. */
  private final int refinement;

  private final Map<Member, Participant> participants = new HashMap<>();
  private final Set<Member> involved = new LinkedHashSet<>();
  private final RouteAhead route;
  private final Passage passage;
  private final int least;

  JamSolver(Fleet fleet, WorkMeter meter, Member leader, int refinement) {
    this.fleet = fleet;
    this.meter = meter;
    this.leader = leader;
    this.refinement = refinement;
    int spacing = spacingOf(leader);
    route = new RouteAhead(RouteAhead.placesOf(leader, WINDOW * spacing));
    passage = new Passage(fleet, meter, participantOf(leader), route, spacing);
    JamNotes notes = leader.notes().jam();
    int lost =
        notes.script() == null ? leader.itinerary().route().size() - notes.headway().closest() : 0;
    least = Math.min(route.last(), 1 + Math.max(0, Math.min(lost, MOST_CATCHING_UP * spacing)));
  }

  Outcome solve(boolean thoroughly) {
    involved.add(leader);
    for (long work : thoroughly ? THOROUGH : QUICK) {
      Outcome outcome = solveWith(work);
      if (!(outcome instanceof Outcome.Failed failed) || failed.isProven) {
        return outcome;
      }
    }
    return new Outcome.Failed(List.copyOf(involved), false);
  }

  private Outcome solveWith(long work) {
    long limit = meter.total() + 3 * work;
    List<Participant> group = new ArrayList<>(List.of(participantOf(leader)));
    recruit(inTheWay(), MOST_PARTICIPANTS, group);
    while (true) {
      var search = new JointSearch(List.copyOf(group), passage, least, meter);
      JointSearch.Result result = search.run(work);
      if (result instanceof JointSearch.Result.Solved solved) {
        return new Outcome.Solved(solved.turns());
      }
      int before = group.size();
      recruit(search.met(), Math.max(1, before / 2), group);
      if (group.size() == before || meter.total() > limit) {
        boolean isProven =
            result instanceof JointSearch.Result.Exhausted
                && search.met().stream().allMatch(fleet::isParked);
        return new Outcome.Failed(List.copyOf(involved), isProven);
      }
    }
  }

  /** Those on the stretch of its route that the leader has to travel in any case. */
  private Set<Member> inTheWay() {
    Set<Member> found = new LinkedHashSet<>();
    for (int i = 1; i <= least; i++) {
      found.addAll(fleet.table().blockers(leader, route.get(i - 1), route.get(i)));
    }
    return found;
  }

  private void recruit(Set<Member> candidates, int count, List<Participant> group) {
    involved.addAll(candidates);
    candidates.stream()
        .filter(member -> !fleet.isParked(member) && !Scripts.isInJointScript(member))
        .limit(Math.min(count, MOST_PARTICIPANTS - group.size()))
        .toList()
        .forEach(member -> group.add(participantOf(member)));
  }

  private Participant participantOf(Member member) {
    return participants.computeIfAbsent(
        member,
        unused -> new Participant(fleet, member, meter, spacingOf(member), member.equals(leader)));
  }

  private int spacingOf(Member member) {
    return Math.max(1, DiscLattice.spacingFor(member, fleet.layout()) / refinement);
  }
}
