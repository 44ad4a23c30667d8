package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Place;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives each member that shares a named goal a place of it, its <em>berth</em>, in the order in
 * which their trips began. One that has arrived keeps its berth until it leaves that.
 */
final class Berths {
  private final FleetMap map;
  private final Fleet fleet;
  private final WorkMeter meter;
  private final Searcher searcher;
  private final Map<String, SortedSet<MemberRecord>> byGoal = new HashMap<>();
  private final SortedSet<String> stale = new TreeSet<>();
  private final SortedSet<MemberRecord> changed = new TreeSet<>(MemberRecord.BY_NUMBER);

  Berths(FleetMap map, Fleet fleet, WorkMeter meter, Searcher searcher) {
    this.map = map;
    this.fleet = fleet;
    this.meter = meter;
    this.searcher = searcher;
  }

  /** Lists a stored member. */
  void add(MemberRecord record) {
    String goal = record.stored.getGoalName();
    if (goal != null) {
      byGoal.computeIfAbsent(goal, unused -> new TreeSet<>(MemberRecord.BY_NUMBER)).add(record);
    }
  }

  /** The member now heads for this named goal, or for none. */
  void setGoal(MemberRecord record, @Nullable String goal) {
    String before = record.stored.getGoalName();
    if (before != null) {
      byGoal.computeIfPresent(
          before, (name, all) -> all.remove(record) && all.isEmpty() ? null : all);
      stale.add(before);
    }
    record.stored.setGoalName(goal);
    record.stored.setBerth(null);
    record.stored.setQueuedBehind(null);
    add(record);
    review(record);
  }

  /** The berths of a member's goal may have to change. */
  void review(MemberRecord record) {
    if (record.stored.getGoalName() != null) {
      stale.add(record.stored.getGoalName());
    }
  }

  /** So may those of every goal. */
  void reviewAll() {
    stale.addAll(byGoal.keySet());
  }

  /** Finds a berth for a member whose trip is about to be evaluated for the first time. */
  void admit(MemberRecord record) {
    assignStale(record);
    changed.remove(record);
  }

  /**
   * Reviews what has to be, and gives the members whose berths have changed since the last call.
   */
  List<MemberRecord> assign() {
    assignStale(null);
    List<MemberRecord> taken = List.copyOf(changed);
    changed.clear();
    return taken;
  }

  private void assignStale(@Nullable MemberRecord asking) {
    while (!stale.isEmpty()) {
      String goal = stale.first();
      assign(goal, asking);
      stale.remove(goal);
    }
  }

  private void assign(String goal, @Nullable MemberRecord asking) {
    int[] nodes = requireNonNullElse(map.views().seenBy(null).goal(goal), new int[0]);
    Set<Member> arrived = new HashSet<>();
    List<MemberRecord> seekers = new ArrayList<>();
    for (MemberRecord record :
        List.copyOf(byGoal.getOrDefault(goal, Collections.emptySortedSet()))) {
      if (record.equals(asking) || record.itinerary.trip() != null) {
        seekers.add(record);
      } else if (IntSets.contains(nodes, record.member.end())) {
        arrived.add(record.member);
      } else {
        setGoal(record, null);
        fleet.touch(record.member);
      }
    }

    // Those that have a berth come first, so that they keep it.
    seekers.sort(
        Comparator.comparing((MemberRecord each) -> each.stored.getBerth() == null)
            .thenComparingLong(each -> each.member.goalSince())
            .thenComparing(MemberRecord.BY_NUMBER));
    var places = new GoalPlaces(nodes, arrived, seekers.size() > 1);
    for (MemberRecord seeker : seekers) {
      Place berth = seeker.stored.getBerth();
      String behind = seeker.stored.getQueuedBehind();
      places.choose(seeker);
      if (!Objects.equals(berth, seeker.stored.getBerth())
          || !Objects.equals(behind, seeker.stored.getQueuedBehind())) {
        changed.add(seeker);
      }
    }
  }

  /** The places of one goal, while they are given out. */
  private final class GoalPlaces {
    private final int[] nodes;
    private final Set<Member> arrived;
    private final boolean shared;
    private final Map<Member, Spot> given = new LinkedHashMap<>();

    /** For each kind of member, who has the first place, once none is left for it. */
    private final Map<Member.Traits, Member> full = new HashMap<>();

    GoalPlaces(int[] nodes, Set<Member> arrived, boolean shared) {
      this.nodes = nodes;
      this.arrived = arrived;
      this.shared = shared;
    }

    void choose(MemberRecord seeker) {
      Member member = seeker.member;
      Place had = seeker.stored.getBerth();
      int kept = had == null ? Layout.OFF_MAP : map.layout().locate(had);
      seeker.stored.setBerth(null);
      seeker.stored.setQueuedBehind(null);
      if (member.isHalted()) {
        return;
      }
      Network network = seeker.itinerary.network();
      if (IntSets.contains(nodes, kept)
          && network.isOpen(kept)
          && occupant(member, kept) == null
          && (shared || !arrived.isEmpty())) {
        give(seeker, kept);
        return;
      }

      Member first = full.get(member.traits());
      var free = new IntArrayList();
      for (int i = 0; i < nodes.length && !full.containsKey(member.traits()); i++) {
        Member occupant = network.isOpen(nodes[i]) ? occupant(member, nodes[i]) : null;
        first = first == null ? occupant : first;
        if (occupant == null && network.isOpen(nodes[i])) {
          free.add(nodes[i]);
        }
      }
      // With no rival, its trip is free to choose, and to change its mind as the map changes.
      if (first == null && !shared) {
        return;
      }
      int nearest = free.isEmpty() ? Layout.OFF_MAP : nearest(seeker, free.toIntArray());
      if (nearest != Layout.OFF_MAP) {
        give(seeker, nearest);
      } else if (first != null) {
        seeker.stored.setQueuedBehind(first.name());
        if (free.isEmpty()) {
          full.put(member.traits(), first);
        }
      }
    }

    private void give(MemberRecord seeker, int node) {
      Spot berth = Spot.at(map.layout(), node, null);
      given.put(seeker.member, berth);
      seeker.stored.setBerth(berth.place());
    }

    /** The member that has a place, or stands too near it for good. */
    private @Nullable Member occupant(Member seeker, int node) {
      Spot spot = Spot.at(map.layout(), node, null);
      meter.add(1L + given.size());
      for (Member other : fleet.table().overlapping(seeker, spot)) {
        if (other.isHalted() || arrived.contains(other)) {
          return other;
        }
      }
      for (Map.Entry<Member, Spot> other : given.entrySet()) {
        if (fleet.table().overlap(seeker, spot, other.getKey(), other.getValue())) {
          return other.getKey();
        }
      }
      return null;
    }

    private int nearest(MemberRecord seeker, int[] free) {
      int start = seeker.member.end();
      Network network = seeker.itinerary.network();
      if (start == Layout.OFF_MAP || !network.isOpen(start)) {
        return free[0];
      }
      SearchResult result =
          searcher.find(Algorithm.AUTO, Heuristic.AUTO, new SearchQuery(network, start, free));
      meter.add(result.expanded());
      return result instanceof SearchResult.Found found
          ? found.path()[found.path().length - 1]
          : Layout.OFF_MAP;
    }
  }
}
