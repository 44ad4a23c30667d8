package dev.wayfield.routing.fleet.jam;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Zone;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.queue.NodeHeap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Weighted A* over the places of a few members together, for a way to get the first of them past
 * the rest. One member moves at a time, into free room, so a solution has no rotation and can be
 * carried out with any delays. All other members stand where they are. Given the work, it finds a
 * solution if the roadmaps have one.
 */
final class JointSearch {
  /** Trusting the estimate this much finds a solution far sooner, and one that is little longer. */
  private static final int GREED = 3;

  /** A move of one member. */
  record Turn(Member member, Move move) {}

  sealed interface Result {
    record Solved(List<Turn> turns) implements Result {}

    /** It tried every state. */
    record Exhausted() implements Result {}

    record OverBudget() implements Result {}
  }

  @SuppressWarnings("ArrayRecordComponent") // States are compared by their hashes.
  private record State(
      Pose[] places, long hash, long weight, @Nullable State before, @Nullable Turn turn) {}

  private final List<Participant> participants;
  private final Passage passage;
  private final int target;
  private final WorkMeter meter;
  private final Set<Member> inside = new HashSet<>();
  private final Set<Member> met = new LinkedHashSet<>();
  private final Map<Zone, List<Member>> fixedOccupants = new HashMap<>();

  /** The leader has to reach at least place {@code least} of its route. */
  JointSearch(List<Participant> participants, Passage passage, int least, WorkMeter meter) {
    this.participants = participants;
    this.passage = passage;
    this.meter = meter;
    target = passage.target(participants.subList(1, participants.size()), least);
    participants.forEach(participant -> inside.add(participant.member));
  }

  /** The other members that were in the way of some move, those met first first. */
  Set<Member> met() {
    return met;
  }

  Result run(long work) {
    long limit = meter.total() + work;
    Pose[] start =
        participants.stream().map(participant -> participant.roadmap.start).toArray(Pose[]::new);
    long hash =
        participants.stream()
            .mapToLong(participant -> participant.hash(participant.roadmap.start))
            .sum();
    List<State> states = new ArrayList<>(List.of(new State(start, hash, 0, null, null)));
    LongSet seen = new LongOpenHashSet();
    var heap = new NodeHeap();
    seen.add(hash);
    heap.add(0, 0, 0);
    while (!heap.isEmpty()) {
      if (meter.total() > limit) {
        return new Result.OverBudget();
      }
      for (State next : successors(states.get(heap.pop()), seen)) {
        long estimate = passage.estimate(participants, next.places, target);
        if (estimate == 0) {
          return new Result.Solved(turnsTo(next));
        }
        if (estimate < Network.NO_WAY) {
          heap.add(states.size(), next.weight / GREED + estimate, states.size());
          states.add(next);
        }
      }
    }
    return new Result.Exhausted();
  }

  private List<State> successors(State state, LongSet seen) {
    List<State> found = new ArrayList<>();
    for (int i = 0; i < participants.size(); i++) {
      Participant participant = participants.get(i);
      long others = state.hash - participant.hash(state.places[i]);
      meter.add(1);
      for (Participant.Option option : participant.options(state.places[i])) {
        Move move = option.move();
        long hash = others + participant.hash(move.to);
        if (!seen.contains(hash)
            && isFree(state.places, i, option)
            && (i == 0 || !participant.isTrap(move.to))) {
          Pose[] places = state.places.clone();
          places[i] = move.to;
          seen.add(hash);
          found.add(
              new State(
                  places,
                  hash,
                  state.weight + move.weight,
                  state,
                  new Turn(participant.member, move)));
          meter.add(1);
        }
      }
    }
    return found;
  }

  private boolean isFree(Pose[] places, int mover, Participant.Option option) {
    boolean free = option.retainers().isEmpty();
    for (Member holder : option.holders()) {
      if (!inside.contains(holder)) {
        met.add(holder);
        free = false;
      }
    }
    for (int i = 0; i < places.length && free; i++) {
      free = i == mover || !participants.get(mover).clashes(option, participants.get(i), places[i]);
    }
    for (int i = 0; i < option.zones().size() && free; i++) {
      free = admits(option.zones().get(i), places, mover);
    }
    return free;
  }

  private boolean admits(Zone zone, Pose[] places, int mover) {
    List<Member> fixed =
        fixedOccupants.computeIfAbsent(
            zone,
            unused ->
                zone.occupants().stream()
                    .filter(each -> !inside.contains(each) || zone.isRetainedBy(each))
                    .toList());
    if (zone.contains(places[mover].node) || fixed.contains(participants.get(mover).member)) {
      return true;
    }
    int count = fixed.size();
    for (int i = 0; i < places.length; i++) {
      Member member = participants.get(i).member;
      count +=
          zone.contains(places[i].node) && zone.counts(member) && !fixed.contains(member) ? 1 : 0;
    }
    if (count >= zone.capacity()) {
      fixed.stream().filter(each -> !inside.contains(each)).forEach(met::add);
    }
    return count < zone.capacity();
  }

  private static List<Turn> turnsTo(State end) {
    Deque<Turn> turns = new ArrayDeque<>();
    for (State state = end; state.before != null; state = state.before) {
      turns.addFirst(requireNonNull(state.turn));
    }
    return List.copyOf(turns);
  }
}
