package dev.wayfield.routing.fleet.planner;

import dev.wayfield.map.Layout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.PlannerNotes;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.pibt.MovePlanner;
import dev.wayfield.routing.fleet.pibt.Mover;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Plans once for the members that wait and those round them. Each that stands is given its next
 * step, or else the node that it is to take as soon as that is free.
 */
final class Round {
  /** How many arcs from a waiting member the others are taken into account. */
  private static final int REACH = 2;

  /** A push is followed through this many members that do not wait themselves. */
  private static final int LONGEST_PUSH = 12;

  /** A member that has not used its grant for this long is not counted on to leave. */
  private static final long LATE_MS = 3_000;

  /**
   * One that has waited this long pushes others aside, even if the window shows no gain in that.
   */
  private static final long PATIENCE_MS = 3_000;

  /** In a crowd most wait that long, and there would be no paths left to improve. */
  private static final long CROWD_PATIENCE_MS = 10_000;

  private final Fleet fleet;
  private final Steering steering;
  private final Stepper stepper;
  private final SortedMap<Member, Mover> movers = new TreeMap<>(Member.BY_PRIORITY);

  /** The movers' members, by the nodes that they start from. */
  private final Int2ObjectMap<Member> standingOn = new Int2ObjectOpenHashMap<>();

  private long work;

  Round(Fleet fleet, Steering steering, Stepper stepper) {
    this.fleet = fleet;
    this.steering = steering;
    this.stepper = stepper;
  }

  /** Gives the work done. */
  long run(List<Member> waiting, MovePlanner planner) {
    gather(waiting);
    work += planner.plan(List.copyOf(movers.values()), fleet.now());
    List<Member> moved = new ArrayList<>();
    List<Member> staying = new ArrayList<>();
    movers.forEach(
        (member, mover) -> {
          if (mover.next() != mover.node() && fleet.reserve(member, mover.next())) {
            moved.add(member);
          } else if (isFree(member)) {
            fleet.setIntent(member, intentOf(member, mover));
            staying.add(member);
          }
        });
    Int2ObjectMap<Member> expected = expectedSoon();
    staying.forEach(member -> keepWaiting(member, expected));
    moved.forEach(stepper::advance);
    waiting.stream()
        .filter(member -> !movers.containsKey(member) || !isFree(member))
        .forEach(stepper::advance);
    return work;
  }

  private void gather(List<Member> waiting) {
    List<Member> front = waiting.stream().filter(this::add).filter(this::isFree).toList();
    for (int depth = 0; depth < LONGEST_PUSH && !front.isEmpty(); depth++) {
      List<Member> found = new ArrayList<>();
      for (Member member : front) {
        addAround(member.itinerary().network(), member.end(), depth == 0 ? REACH : 1, found);
      }
      front = found;
    }
  }

  /** Adds the members within so many arcs of a node, and lists those of them that can be pushed. */
  private void addAround(Network network, int node, int reach, List<Member> pushable) {
    var arcs = new ArcBuffer();
    network.arcsFrom(node, arcs);
    work++;
    for (int i = 0; i < arcs.count(); i++) {
      Member holder = fleet.table().holder(arcs.node(i));
      if (holder != null && add(holder) && isFree(holder)) {
        pushable.add(holder);
      }
      if (reach > 1) {
        addAround(network, arcs.node(i), reach - 1, pushable);
      }
    }
  }

  /** False if it is in already, or has no node of its own. */
  private boolean add(Member member) {
    int end = member.end();
    if (end == Layout.OFF_MAP || standingOn.putIfAbsent(end, member) != null) {
      return false;
    }
    movers.put(member, moverOf(member));
    return true;
  }

  private Mover moverOf(Member member) {
    Network network = member.itinerary().network();
    if (!isMovable(member)) {
      return Mover.fixed(network, member.end());
    }
    var mover = new Mover(network, steering.guideOf(member), member.end(), member.goal());
    if (member.holds().reserved() > 0) {
      // It is busy with the steps that it has.
      mover.limitFirstStep(node -> false);
      return mover;
    }
    Map<Integer, Boolean> known = new HashMap<>(8);
    mover.limitFirstStep(node -> known.computeIfAbsent(node, next -> mayTry(member, next)));
    Member.Wait wait = member.waiting();
    if (wait != null
        && fleet.now() - wait.since()
            >= (steering.keepsToLanes(member) ? CROWD_PATIENCE_MS : PATIENCE_MS)) {
      mover.insist();
    }
    return mover;
  }

  private boolean isMovable(Member member) {
    return !member.isHalted()
        && !member.notes().jam().steers()
        && (member.holds().reserved() == 0 || fleet.now() - member.movedAt() < LATE_MS)
        && steering.isOnNode(member);
  }

  /** Whether a member stands, and this round decides its next step. */
  private boolean isFree(Member member) {
    return member.holds().reserved() == 0 && isMovable(member);
  }

  /** Whether a step is free, or needs only that a mover makes way. */
  private boolean mayTry(Member member, int node) {
    work++;
    return fleet.mayStep(member, node)
        && (standingOn.containsKey(node)
            || fleet.table().blockers(member, member.end(), node).isEmpty());
  }

  /** The first node of a plan that begins with a wait, if it waits because that is held. */
  private int intentOf(Member member, Mover mover) {
    int wanted = mover.wanted();
    for (int steps = MovePlanner.WINDOW; steps > 0; steps--) {
      wanted = mover.after(steps) == mover.node() ? wanted : mover.after(steps);
    }
    Member holder = wanted == mover.node() ? null : fleet.table().holder(wanted);
    return holder == null || holder.equals(member) ? PlannerNotes.NO_INTENT : wanted;
  }

  /** Who is first to enter each node, after this step. */
  private Int2ObjectMap<Member> expectedSoon() {
    Int2ObjectMap<Member> expected = new Int2ObjectOpenHashMap<>();
    for (int steps = 2; steps <= MovePlanner.WINDOW; steps++) {
      for (Map.Entry<Member, Mover> entry : movers.entrySet()) {
        expected.putIfAbsent(entry.getValue().after(steps), entry.getKey());
      }
    }
    return expected;
  }

  /** A member whose way is free stays only to let another pass. */
  private void keepWaiting(Member member, Int2ObjectMap<Member> expected) {
    List<Spot> wanted = member.hasGoal() ? stepper.wantedSteps(member) : List.of();
    Member passing = wanted.isEmpty() ? null : expected.get(wanted.get(0).node());
    if (passing != null
        && !passing.equals(member)
        && stepper.blockerOf(member, wanted.get(0)) == null) {
      fleet.waitFor(member, passing, null);
    } else {
      stepper.advance(member);
    }
  }
}
