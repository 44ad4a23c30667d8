package dev.wayfield.routing.fleet;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The members on one layout, with what they hold. Every change to one goes through here, so that
 * the table stays in step, and its owner learns whom to store and to tell. One thread owns it.
 */
public final class Fleet {
  /** A member that has had a grant for this long, and has not moved, is gone round. */
  public static final long SILENT_MS = 10_000;

  private final Layout layout;
  private final ReservationTable table;
  private final SortedSet<Member> members = new TreeSet<>(Member.BY_NUMBER);
  private final Long2ObjectMap<Member> byNumber = new Long2ObjectOpenHashMap<>();
  private final SortedSet<Member> waiting = new TreeSet<>(Member.BY_NUMBER);
  private final Map<Member, Set<Member>> waitingFor = new HashMap<>();
  private SortedSet<Member> touched = new TreeSet<>(Member.BY_NUMBER);
  private int underWay;
  private long now;
  private long silentSince = Long.MIN_VALUE;

  public Fleet(Layout layout) {
    this.layout = layout;
    table = new ReservationTable(layout);
  }

  public Layout layout() {
    return layout;
  }

  public ReservationTable table() {
    return table;
  }

  /** In the order in which they joined. */
  public SortedSet<Member> members() {
    return Collections.unmodifiableSortedSet(members);
  }

  /** Null if the member with this number has left. */
  public @Nullable Member member(long number) {
    return byNumber.get(number);
  }

  /** Those that {@linkplain Member#waiting wait}, in the order in which they joined. */
  public SortedSet<Member> waiting() {
    return Collections.unmodifiableSortedSet(waiting);
  }

  /** Those that wait for one member, by priority. */
  public List<Member> waitingFor(Member blocker) {
    return waitingFor.getOrDefault(blocker, Set.of()).stream().sorted(Member.BY_PRIORITY).toList();
  }

  /** How many members have a goal. */
  public int underWay() {
    return underWay;
  }

  /** The time of the journal, in epoch milliseconds. It may guide a planner, but frees no hold. */
  public long now() {
    return now;
  }

  /** Whether a member cannot be expected to move: it has halted, or has not used its grant. */
  public boolean isParked(Member member) {
    return member.halted || (member.holds.granted() > 0 && member.movedAt <= silentSince);
  }

  // For planners

  /** Whether the map allows a member one more step, whatever the traffic. */
  public boolean mayStep(Member member, int node) {
    return StepRules.mayAppend(member, stepTo(member, node));
  }

  /** Adds a step to a member's path. False if the map or the table does not allow it. */
  public boolean reserve(Member member, int node) {
    return reserve(member, stepTo(member, node));
  }

  public boolean reserve(Member member, Spot next) {
    if (member.halted
        || !StepRules.mayAppend(member, next)
        || !table.blockers(member, member.holds.end(), next).isEmpty()) {
      return false;
    }
    member.holds.reserve(next, next.isNode() && !member.itinerary().network().isOpen(next.node()));
    table.extend(member);
    touch(member);
    setIntent(member, PlannerNotes.NO_INTENT);
    return true;
  }

  /** Takes back what a member has reserved, but was not granted. */
  public void release(Member member) {
    if (member.holds.reserved() > member.holds.granted()) {
      member.holds.cut(member.holds.granted());
      onHoldsChanged(member);
    }
  }

  /** Sets the steps that a member is to take after its path, and books those of a joint script. */
  public void setScript(Member member, @Nullable Script script) {
    member.notes().jam().setScript(script);
    table.updateBookings(member);
    touch(member);
  }

  /** Sets the node that a member is to take next, once that is free. */
  public void setIntent(Member member, int node) {
    if (member.notes().intent != node) {
      member.notes().intent = node;
      touch(member);
    }
  }

  /** Says why a member cannot go on. It keeps the time at which it first could not. */
  public void waitFor(Member member, @Nullable Member blocker, @Nullable String reason) {
    setWait(
        member, new Member.Wait(blocker, member.wait == null ? now : member.wait.since(), reason));
  }

  public void stopWaiting(Member member) {
    setWait(member, null);
  }

  /** The member's logical state has changed. */
  public void touch(Member member) {
    touched.add(member);
  }

  /** The nodes at the ends of the edge on which a member's path ends; none if that is at a node. */
  public int[] endsOfEdge(Member member) {
    return layout instanceof GraphLayout graph && !member.holds.end().isNode()
        ? StepRules.edgesUnder(graph, member.holds.end()).stream()
            .mapToInt(EdgePoint::to)
            .distinct()
            .toArray()
        : new int[0];
  }

  /** The spot that a step from the end of a member's path leads to. */
  public Spot stepTo(Member member, int node) {
    int end = member.end();
    return end == Layout.OFF_MAP ? Spot.at(layout, node, null) : member.stepTo(end, node, layout);
  }

  // For its owner

  public void setNow(long time) {
    now = Math.max(now, time);
  }

  /** Those that have had a grant since this time, and have not moved, count as parked. */
  public void setSilentSince(long time) {
    silentSince = time;
  }

  /** Adds a member with the holds that it has, even if they overlap others'. */
  public void add(Member member) {
    members.add(member);
    underWay += member.hasGoal() ? 1 : 0;
    byNumber.put(member.number(), member);
    table.update(member);
  }

  public void remove(Member member) {
    stopWaiting(member);
    waitingFor(member).forEach(other -> waitFor(other, null, null));
    members.remove(member);
    underWay -= member.hasGoal() ? 1 : 0;
    byNumber.remove(member.number());
    touched.remove(member);
    table.remove(member);
  }

  public void setWait(Member member, Member.@Nullable Wait wait) {
    Member.Wait before = member.wait;
    if (Objects.equals(before, wait)) {
      return;
    }
    if (before != null && before.blocker() != null) {
      waitingFor.computeIfPresent(
          before.blocker(), (blocker, all) -> all.remove(member) && all.isEmpty() ? null : all);
    }
    member.wait = wait;
    if (wait == null) {
      waiting.remove(member);
    } else {
      waiting.add(member);
      if (wait.blocker() != null) {
        waitingFor.computeIfAbsent(wait.blocker(), blocker -> new HashSet<>(2)).add(member);
      }
    }
    touch(member);
  }

  /** A larger radius may reach into others' grants, which are then cut. */
  public void setTraits(Member member, Member.Traits traits) {
    if (!traits.equals(member.traits)) {
      boolean grows = traits.radius() > member.radius();
      table.remove(member);
      member.traits = traits;
      onHoldsChanged(member);
      if (grows) {
        makeRoomFor(member);
      }
    }
  }

  /** A member has a new trip, whose priority grows from now on. */
  public void onNewTrip(Member member) {
    member.goalSince = now;
    onNewGoal(member);
  }

  public void setGoal(Member member, int goal) {
    underWay += (goal == Member.NO_GOAL ? 0 : 1) - (member.hasGoal() ? 1 : 0);
    member.goal = goal;
    setIntent(member, PlannerNotes.NO_INTENT);
    onNewGoal(member);
  }

  /** Its script was for the old goal, unless it is only making way for another member. */
  private void onNewGoal(Member member) {
    JamNotes notes = member.notes().jam();
    Script script = notes.script();
    if (script != null && (script.isJoint() ? script.isLedBy(member) : !script.isDone())) {
      setScript(member, null);
      release(member);
    }
    notes.forgetFindings();
    notes.headway().forgive();
    touch(member);
  }

  /** The member has been stored as it is now. */
  public void untouch(Member member) {
    touched.remove(member);
  }

  /** Replaces the zones with those among a map's overlays. */
  public void setZones(Collection<ResolvedEdit> overlays) {
    table.setZones(overlays);
  }

  /**
   * Takes a member's position, and frees what that shows it to have left.
   *
   * @param trusted false if the position may be an old one, which must free nothing
   * @return false if it was outside its grant
   */
  public boolean report(Member member, Spot reported, boolean trusted) {
    Holds holds = member.holds;
    var matcher = new GrantMatcher(layout, member, reported);
    Optional<GrantMatcher.Progress> progress = matcher.match(holds.behind(), holds.grant());
    boolean resumes = member.halted;
    member.halted = false;
    touch(member);
    if (progress.isPresent() && (trusted || progress.get().steps() == 0)) {
      advance(
          member,
          trusted ? progress.get() : new GrantMatcher.Progress(0, List.copyOf(holds.behind())));
      noteProgressOnEdge(member, reported, progress.get().steps());
      return true;
    }

    // Two sightings of a member that stands still can be twice its tolerance apart.
    Spot sighting = holds.sighting();
    if (sighting != null && sighting.distance(reported) < 2 * member.traits.tolerance()) {
      return true;
    }

    for (List<Spot> stretch : trusted ? holds.retained() : List.<List<Spot>>of()) {
      if (matcher.match(List.of(), stretch).isPresent() && holds.revertTo(stretch)) {
        matcher.match(holds.behind(), holds.grant()).ifPresent(along -> advance(member, along));
        holds.cut(0);
        onMovedOffPath(member);
        return false;
      }
    }
    if (resumes && trusted) {
      holds.halt(standingOn(reported));
    } else {
      holds.displace(standingOn(reported));
    }
    holds.setSighting(reported);
    member.approach = Approach.UNKNOWN;
    onMovedOffPath(member);
    return false;
  }

  /** Takes the position of a member that will not move. It then holds nothing else. */
  public void halt(Member member, Spot reported) {
    report(member, reported, true);
    Spot from = member.holds.from();
    boolean betweenNodes =
        layout instanceof GraphLayout && from.distance(reported) > member.traits.tolerance();
    member.holds.halt(betweenNodes ? standingOn(reported) : from);
    member.holds.setSighting(reported);
    member.halted = true;
    stopWaiting(member);
    onMovedOffPath(member);
  }

  /** The spot that a member holds when it reports a place: on a grid, the whole cell. */
  public Spot standingOn(Spot reported) {
    if (reported.isNode()) {
      return reported;
    }
    if (reported.node() != Layout.OFF_MAP) {
      return Spot.at(layout, reported.node(), null);
    }
    // On a graph, the bare coordinates of a node are that node.
    int nearest =
        Floors.isAmbiguous(reported.place(), layout)
            ? Layout.OFF_MAP
            : layout.locate(reported.place());
    Spot node = nearest == Layout.OFF_MAP ? reported : Spot.at(layout, nearest, null);
    return node.coincides(reported) ? node : reported;
  }

  private void advance(Member member, GrantMatcher.Progress progress) {
    if (progress.steps() > 0) {
      TurnCosts turns = member.itinerary().turns();
      List<Spot> passed = member.holds.path().subList(0, progress.steps() + 1);
      member.approach =
          turns == null
              ? Approach.UNKNOWN
              : StepRules.follow(turns, member.approach, passed).approach();
      member.movedAt = now;
    }
    member.holds.advance(progress.steps(), progress.behind());
    Spot sighting = member.holds.sighting();
    if (sighting != null
        && progress.steps() > 0
        && sighting.distance(member.holds.from()) > 2 * member.traits.tolerance()) {
      member.holds.setSighting(null);
    }
    onHoldsChanged(member);
  }

  /** A member on a long edge is not parked while its positions move along that. */
  private void noteProgressOnEdge(Member member, Spot reported, int stepsDone) {
    Headway headway = member.notes().jam().headway();
    if (stepsDone > 0) {
      headway.onStepDone();
    } else if (reported.node() == Layout.OFF_MAP
        && headway.onSighted(reported.distance(member.holds.from()), member.traits.tolerance())) {
      member.movedAt = now;
    }
  }

  private void onMovedOffPath(Member member) {
    member.movedAt = now;
    member.notes().clear();
    onHoldsChanged(member);
    makeRoomFor(member);
  }

  /**
   * Cuts the paths of others where they lead into the room of a member that has simply taken it.
   */
  public void makeRoomFor(Member intruder) {
    for (Member other : table.overlapping(intruder)) {
      List<Spot> path = other.holds.path();
      int steps = 0;
      while (steps < other.holds.reserved()
          && !table.runsInto(other, path.get(steps), path.get(steps + 1), intruder)) {
        steps++;
      }
      cut(other, steps);
    }
  }

  /**
   * Puts a member whose map was replaced on the node that it now stands in, if its place is no node
   * of this map. It keeps all that it held.
   */
  public void settle(Member member) {
    Spot from = member.holds.from();
    if (!from.isNode() && from.node() != Layout.OFF_MAP) {
      member.holds.cut(0);
      member.holds.replaceStart(standingOn(from));
      onHoldsChanged(member);
    }
  }

  /** Cuts a member's path before the first step that its map no longer allows. */
  public void cutAtClosure(Member member) {
    cut(member, StepRules.openSteps(member));
  }

  private void cut(Member member, int steps) {
    if (steps < member.holds.reserved()) {
      member.holds.cut(steps);
      member.notes().clear();
      onHoldsChanged(member);
    }
  }

  /** Grants a member as much of its path as its lookahead asks for, and no place twice. */
  public void grant(Member member) {
    Holds holds = member.holds;
    while (holds.granted() < Math.min(holds.reserved(), Member.MAX_GRANTED)
        && (holds.granted() == 0
            || member.lengthTo(holds.granted()) < member.traits.lookahead() * (1 - Layout.TIE))
        && Holds.indexOf(holds.grant(), holds.path().get(holds.granted() + 1)) < 0) {
      member.movedAt = holds.granted() == 0 ? now : member.movedAt;
      holds.grantNext();
      touch(member);
    }
  }

  /** The members that have changed since the last call, in the order in which they joined. */
  public SortedSet<Member> takeTouched() {
    SortedSet<Member> taken = touched;
    touched = new TreeSet<>(Member.BY_NUMBER);
    return taken;
  }

  private void onHoldsChanged(Member member) {
    table.update(member);
    touch(member);
  }
}
