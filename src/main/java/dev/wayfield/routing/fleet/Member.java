package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One robot of a {@link Fleet}, which alone changes it. All but its itinerary is logical state. */
public final class Member {
  public static final int NO_GOAL = -1;

  /** However far its lookahead reaches, a grant must fit in a record. */
  static final int MAX_GRANTED = 500;

  public static final Comparator<Member> BY_NUMBER = Comparator.comparingLong(Member::number);

  /** Those whose goals are oldest come first, and those with none last. */
  public static final Comparator<Member> BY_PRIORITY =
      Comparator.comparing((Member member) -> !member.hasGoal())
          .thenComparingLong(Member::goalSince)
          .thenComparing(BY_NUMBER);

  /**
   * What a member is like.
   *
   * @param tolerance how far a position may be from where it really is
   * @param lookahead how far its grant should reach; 0 for one step
   */
  public record Traits(
      @Nullable String profile, double radius, double tolerance, double lookahead) {}

  /**
   * Why a member cannot go on.
   *
   * @param blocker the member in its way, if that is what stops it
   * @param since when it first could not go on
   * @param reason says why that will not change by itself; null in ordinary traffic
   */
  public record Wait(@Nullable Member blocker, long since, @Nullable String reason) {}

  private final String name;
  private final long number;
  private final Itinerary itinerary;
  private final PlannerNotes notes = new PlannerNotes();
  Traits traits;
  Holds holds;
  Approach approach = Approach.UNKNOWN;
  boolean halted;
  long movedAt;
  int goal = NO_GOAL;
  long goalSince;
  @Nullable Wait wait;

  public Member(String name, long number, Traits traits, Holds holds, Itinerary itinerary) {
    this.name = name;
    this.number = number;
    this.traits = traits;
    this.holds = holds;
    this.itinerary = itinerary;
  }

  /** Sets the rest of a stored member, before it is added to its fleet. */
  public void restore(Approach approach, boolean halted, long movedAt, int goal, long goalSince) {
    this.approach = approach;
    this.halted = halted;
    this.movedAt = movedAt;
    this.goal = goal;
    this.goalSince = goalSince;
  }

  public String name() {
    return name;
  }

  /** Counts the members in the order in which they joined. Use it to break ties, and in hashes. */
  public long number() {
    return number;
  }

  public Traits traits() {
    return traits;
  }

  public @Nullable String profile() {
    return traits.profile;
  }

  public double radius() {
    return traits.radius;
  }

  public Holds holds() {
    return holds;
  }

  public Itinerary itinerary() {
    return itinerary;
  }

  public PlannerNotes notes() {
    return notes;
  }

  /** How it came to where it is. It is kept only if its turns count. */
  public Approach approach() {
    return approach;
  }

  /**
   * The node at which its path ends, or {@link Layout#OFF_MAP} if that is between or off the nodes.
   */
  public int end() {
    return holds.end().isNode() ? holds.end().node() : Layout.OFF_MAP;
  }

  /** The node of its next stop. For a stop on an edge, it is the node that leads there. */
  public int goal() {
    return goal;
  }

  public boolean hasGoal() {
    return goal != NO_GOAL;
  }

  /** When its trip began, in epoch milliseconds. */
  public long goalSince() {
    return goalSince;
  }

  /** Whether it has said that it will not move. */
  public boolean isHalted() {
    return halted;
  }

  /** When it last got anywhere, or else was last granted a step while it had none. */
  public long movedAt() {
    return movedAt;
  }

  /** Null unless it is waiting. */
  public @Nullable Wait waiting() {
    return wait;
  }

  /** Whether its path is shorter than its grant may be. */
  public boolean wantsMore() {
    if (halted || holds.reserved() == 0) {
      return !halted;
    }
    return holds.reserved() < MAX_GRANTED
        && lengthTo(holds.reserved()) < traits.lookahead * (1 - Layout.TIE);
  }

  /**
   * The spot after the end of its path on its route. Null if the path has left that, or ends it.
   */
  public @Nullable Spot nextOnRoute() {
    List<Spot> route = itinerary.route();
    List<Spot> path = holds.path();
    for (int i = 1; i < path.size() && i < route.size(); i++) {
      if (!path.get(i).coincides(route.get(i))) {
        return null;
      }
    }
    return path.size() < route.size() ? route.get(path.size()) : null;
  }

  /**
   * The spots by which a path that has left its route, as after a new goal, leads on to its next
   * stop. It takes a search. Empty if the path passes that stop already.
   */
  public List<Spot> wayOnFromEnd() {
    List<Spot> route = itinerary.route();
    if (holds.reserved() == 0
        || route.isEmpty()
        || holds.hasOnPath(route.get(route.size() - 1))
        || end() == Layout.OFF_MAP
        || !itinerary.network().isOpen(end())) {
      return List.of();
    }
    TurnCosts turns = itinerary.turns();
    List<Spot> way =
        itinerary.routeFrom(holds.end(), turns == null ? Approach.UNKNOWN : approachAtEnd(turns));
    return way.isEmpty() ? way : way.subList(1, way.size());
  }

  /** How it will come to the end of its path. */
  public Approach approachAtEnd(TurnCosts turns) {
    return StepRules.follow(turns, approach, holds.path()).approach();
  }

  /** The weight of the turns along its path, with one more step. */
  public long turnWeightTo(Spot next) {
    TurnCosts turns = itinerary.turns();
    return turns == null
        ? 0
        : StepRules.follow(turns, approachAtEnd(turns), List.of(holds.end(), next)).weight();
  }

  /** The spot that it reaches from one node by the lightest arc to another. */
  public Spot stepTo(int from, int to, Layout layout) {
    Link link = itinerary.network().linkTaken(from, to);
    return Spot.at(layout, to, link == null ? null : link.name());
  }

  /** The length of so many steps of its path. */
  double lengthTo(int steps) {
    double length = 0;
    List<Spot> path = holds.path();
    for (int i = 1; i <= steps; i++) {
      length += StepRules.length(itinerary.network(), path.get(i - 1), path.get(i));
    }
    return length;
  }
}
