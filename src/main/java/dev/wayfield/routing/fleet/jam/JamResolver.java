package dev.wayfield.routing.fleet.jam;

import static java.util.Objects.requireNonNull;

import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.JamNotes;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Script;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.planner.FleetPlanner;
import dev.wayfield.routing.path.WorkMeter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Stands in front of a {@link FleetPlanner}, and takes over the members that it does not get on
 * their way: those in a deadlock or livelock, behind a parked member, or passed over for long.
 */
public final class JamResolver {
  /** While more members than this wait, most cycles among them dissolve by themselves. */
  private static final int FEW = 12;

  /** So then a member has to stand for this long before it gets a search. */
  private static final long PATIENCE_MS = 3_000;

  private static final long STARVING_MS = 20_000;
  private static final long RETRY_MS = 3_000;

  /** How far ahead a parked member may be the cause of a jam, in steps of a member's lattice. */
  private static final int NEAR = 16;

  private final Fleet fleet;
  private final FleetPlanner planner;
  private final WorkMeter meter;
  private final Scripts scripts;
  private final Detours detours;
  private final Swerves swerves;
  private final Impasses impasses;

  public JamResolver(Fleet fleet, FleetPlanner planner, WorkMeter meter) {
    this.fleet = fleet;
    this.planner = planner;
    this.meter = meter;
    scripts = new Scripts(fleet, meter, this::advance);
    detours = new Detours(fleet, meter);
    swerves = new Swerves(fleet, meter);
    impasses = new Impasses(fleet);
  }

  /** As {@link FleetPlanner#advance}. */
  public void advance(Member member) {
    JamNotes notes = member.notes().jam();
    if (notes.impasse() != null) {
      return;
    }
    int before = notes.headway().node();
    if (trackHeadway(member)) {
      swerves.onMoved(member, before);
    }
    if (scripts.run(member)) {
      return;
    }
    if (notes.isWary() && member.hasGoal() && !member.isHalted()) {
      notes.setWary(false);
      detours.goRound(member, fleet::isParked);
      if (scripts.run(member)) {
        return;
      }
    }
    if (notes.headway().isCircling()) {
      fleet.waitFor(member, null, null);
    } else {
      planner.advance(member);
    }
  }

  /** As {@link FleetPlanner#round}. */
  public void round(BooleanSupplier hasRoom) {
    for (Member member : waitingBy(each -> each.notes().jam().script() != null)) {
      advance(member);
    }
    planner.round(hasRoom);
    fleet.waiting().forEach(this::trackBlocker);
    var graph = new WaitGraph(fleet);
    Map<Member, WaitGraph.End> suspects = new LinkedHashMap<>();
    for (Member member : waitingBy(member -> isSuspect(member, graph))) {
      suspects.put(
          member, WaitGraph.isStopped(member) ? graph.endOf(member) : WaitGraph.End.TRAFFIC);
    }
    suspects.forEach(
        (member, end) -> {
          // An earlier one's solution may have set it going.
          if (hasRoom.getAsBoolean()
              && member.waiting() != null
              && !Scripts.isInJointScript(member)
              && (member.holds().reserved() == 0 || member.notes().jam().script() == null)) {
            resolve(member, end);
          }
        });
  }

  /** As {@link FleetPlanner#forecast}. */
  public List<Spot> forecast(Member member, int places) {
    Script script = member.notes().jam().script();
    return script == null || script.isDone()
        ? planner.forecast(member, places)
        : script.steps().subList(0, Math.min(places, script.steps().size()));
  }

  /** The map has been edited, so what was found out about a member's way may no longer be true. */
  public void onMapChanged(Member member) {
    JamNotes notes = member.notes().jam();
    if (notes.impasse() != null) {
      notes.setImpasse(JamNotes.Impasse.STALE);
      fleet.touch(member);
    }
    scripts.onMapChanged(member);
  }

  private List<Member> waitingBy(Predicate<Member> test) {
    return fleet.waiting().stream().filter(test).sorted(Member.BY_PRIORITY).toList();
  }

  /** False if the member is where it was, or is not under way. */
  private boolean trackHeadway(Member member) {
    JamNotes notes = member.notes().jam();
    int node = member.holds().from().node();
    if (!member.hasGoal() || member.isHalted() || notes.headway().node() == node) {
      return false;
    }
    notes.headway().onMoved(node, member.itinerary().route().size());
    if (notes.script() != null) {
      notes.headway().forgive();
    }
    fleet.touch(member);
    return true;
  }

  /** Notes who is in a member's way, since many in turn mean that it starves. */
  private void trackBlocker(Member member) {
    JamNotes notes = member.notes().jam();
    if (notes.impasse() != null || notes.headway().isCircling() || !isStalled(member)) {
      return;
    }
    Member blocker = requireNonNull(member.waiting()).blocker();
    if (blocker != null && notes.headway().onBlocked(blocker)) {
      fleet.touch(member);
    }
  }

  private boolean isStalled(Member member) {
    return WaitGraph.isStopped(member) && fleet.now() >= member.notes().jam().retryAt();
  }

  private boolean isSuspect(Member member, WaitGraph graph) {
    JamNotes notes = member.notes().jam();
    if (notes.impasse() != null) {
      return !impasses.stands(member);
    }
    if (notes.headway().isCircling()) {
      return true;
    }
    if (!isStalled(member)) {
      return false;
    }
    long waited = fleet.now() - requireNonNull(member.waiting()).since();
    return switch (graph.endOf(member)) {
      case STANDSTILL -> true;
      case DEADLOCK -> fleet.waiting().size() <= FEW || waited >= PATIENCE_MS;
      case TRAFFIC, BEHIND_DEADLOCK -> notes.headway().isPassedOver() && waited >= STARVING_MS;
    };
  }

  private void resolve(Member member, WaitGraph.End end) {
    JamNotes notes = member.notes().jam();
    boolean wasHeld = notes.impasse() != null;
    notes.setImpasse(null);
    notes.headway().forgive();
    fleet.touch(member);
    int spacing = DiscLattice.spacingFor(member, fleet.layout());
    int sight = end == WaitGraph.End.STANDSTILL ? Integer.MAX_VALUE : NEAR * spacing;
    if (detours.isBarred(member, sight)) {
      Detours.Outcome outcome = detours.goRound(member, fleet::isParked);
      if (outcome instanceof Detours.Outcome.Barred barred) {
        impasses.declareBarred(member, barred.first(), barred.met());
      } else {
        resume(member);
      }
    } else if (RouteAhead.placesOf(member, 2).size() < 2
        || (wasHeld && isClear(member, NEAR * spacing))) {
      resume(member);
    } else {
      solve(member, spacing);
    }
  }

  private boolean isClear(Member member, int steps) {
    List<Spot> ahead = RouteAhead.placesOf(member, steps);
    return IntStream.range(1, ahead.size())
        .allMatch(i -> fleet.table().blockers(member, ahead.get(i - 1), ahead.get(i)).isEmpty());
  }

  private void solve(Member leader, int spacing) {
    var solver = new JamSolver(fleet, meter, leader, 1);
    JamSolver.Outcome outcome = solver.solve(false);
    if (outcome instanceof JamSolver.Outcome.Failed failed
        && !failed.isProven()
        && (isAtRest(failed) || fleet.members().size() <= FEW)) {
      outcome = solver.solve(true);
    }
    if (outcome instanceof JamSolver.Outcome.Failed failed && spacing > 1 && isAtRest(failed)) {
      outcome = new JamSolver(fleet, meter, leader, 2).solve(true);
    }
    if (outcome instanceof JamSolver.Outcome.Solved solved) {
      if (solved.turns().stream().anyMatch(turn -> isAheadOf(turn.member(), leader))) {
        putOff(leader);
      } else {
        scripts.start(leader, solved.turns());
      }
    } else if (outcome instanceof JamSolver.Outcome.Failed failed) {
      giveUp(leader, failed);
    }
  }

  private void giveUp(Member member, JamSolver.Outcome.Failed failed) {
    if (!failed.isProven() && !isAtRest(failed)) {
      putOff(member);
      return;
    }
    // The search may have run out of work before it came to a long way round.
    if (!failed.isProven()
        && detours.goRound(member, failed.involved()::contains) instanceof Detours.Outcome.Taken) {
      resume(member);
    } else {
      impasses.declareJammed(member, failed.involved(), failed.isProven());
    }
  }

  /** One that is older and on the move goes first, or each solution could undo the one before. */
  private static boolean isAheadOf(Member other, Member leader) {
    return other.holds().reserved() > 0 && Member.BY_PRIORITY.compare(other, leader) < 0;
  }

  private void putOff(Member member) {
    member.notes().jam().setRetryAt(fleet.now() + RETRY_MS);
    resume(member);
  }

  private void resume(Member member) {
    Member.Wait wait = member.waiting();
    if (wait != null) {
      fleet.waitFor(member, wait.blocker(), null);
    }
    advance(member);
  }

  /** Whether nothing that a search met is about to change. */
  private boolean isAtRest(JamSolver.Outcome.Failed failed) {
    return failed.involved().stream()
        .allMatch(
            member ->
                fleet.isParked(member)
                    || (member.holds().reserved() == 0 && !Scripts.isInJointScript(member)));
  }
}
