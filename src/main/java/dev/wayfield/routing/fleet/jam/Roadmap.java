package dev.wayfield.routing.fleet.jam;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnCounter;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.StepRules;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.queue.NodeHeap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The moves that the map allows one member from the end of its path, whatever the traffic. It is
 * built as a search explores it, and lasts no longer than that search.
 */
final class Roadmap {
  private static final int[] NO_CELLS = {};

  /** What {@link #nearest} found, and how far it had to go. */
  record Nearest(@Nullable Pose pose, long weight) {}

  final Member member;
  final Pose start;

  private final Fleet fleet;
  private final Layout layout;
  private final Network network;
  private final WorkMeter meter;
  private final @Nullable TurnCosts turns;
  private final boolean pricesHeadings;
  private final @Nullable DiscLattice lattice;

  /** The member's stop if that is between nodes. */
  private final @Nullable Spot stop;

  private final List<Pose> poses = new ArrayList<>();
  private final Long2ObjectMap<Pose> byState = new Long2ObjectOpenHashMap<>();
  private final Map<Approach, Integer> approaches = new HashMap<>();
  private final Int2ObjectMap<List<Move>> known = new Int2ObjectOpenHashMap<>();
  private final ArcBuffer arcs = new ArcBuffer();

  private Roadmap(
      Fleet fleet, Member member, WorkMeter meter, int spacing, boolean pricesHeadings) {
    this.fleet = fleet;
    this.member = member;
    this.meter = meter;
    this.pricesHeadings = pricesHeadings;
    layout = fleet.layout();
    network = member.itinerary().network();
    TurnCosts costs = member.itinerary().turns();
    turns = costs != null && (pricesHeadings || costs.hasSequences()) ? costs : null;
    lattice = spacing > 1 ? new DiscLattice(network, spacing, meter) : null;
    List<Spot> route = member.hasGoal() ? member.itinerary().route() : List.of();
    stop =
        route.isEmpty() || route.get(route.size() - 1).isNode()
            ? null
            : route.get(route.size() - 1);
    Spot end = member.holds().end();
    Approach approach = turns == null ? Approach.UNKNOWN : member.approachAtEnd(turns);
    start = end.isNode() ? pose(end.node(), approach) : add(Layout.OFF_MAP, end, approach);
  }

  /** Every step, with what its turn costs. */
  static Roadmap exact(Fleet fleet, Member member, WorkMeter meter) {
    return new Roadmap(fleet, member, meter, 1, true);
  }

  /** As few poses as will do: a lattice of this spacing, and only the turns that are rules. */
  static Roadmap coarse(Fleet fleet, Member member, WorkMeter meter, int spacing) {
    return new Roadmap(fleet, member, meter, spacing, false);
  }

  /** Makes sure that moves lead to a node. Call it before asking for any. */
  void pin(int node) {
    if (lattice != null) {
      lattice.pin(node);
    }
  }

  Pose get(int id) {
    return poses.get(id);
  }

  /** Whether every move can be undone. */
  boolean isTwoWay() {
    return network.isTwoWay() && turns == null;
  }

  /** Whether no forbidden turn keeps the member from these steps, which begin at a pose. */
  boolean mayGoOn(Pose pose, List<Spot> steps) {
    return turns == null
        || !turns.hasSequences()
        || StepRules.follow(turns, pose.approach, steps).weight() < Network.NO_WAY;
  }

  /** The moves from a pose. They are the same objects each time. */
  List<Move> moves(Pose from) {
    return known.computeIfAbsent(from.id, (int unused) -> findMoves(from));
  }

  /** The same, for a search that comes to each pose once. */
  List<Move> findMoves(Pose from) {
    meter.add(1);
    List<Move> moves = new ArrayList<>(8);
    if (from.node != Layout.OFF_MAP) {
      addMovesFromNode(from, moves);
    } else if (from.equals(start)) {
      for (int node : fleet.endsOfEdge(member)) {
        addPartOfEdge(from, Spot.at(layout, node, null), moves);
      }
    }
    if (stop != null && (from.node == member.goal() || from.equals(start))) {
      addPartOfEdge(from, stop, moves);
    }
    return moves;
  }

  /**
   * The nearest pose that passes a test. If there is none among so many, the result has no pose and
   * the weight so far, or {@link Network#NO_WAY} if those were all.
   */
  Nearest nearest(Pose from, Predicate<Pose> test, int limit) {
    var heap = new NodeHeap();
    IntSet done = new IntOpenHashSet();
    heap.add(from.id, 0, from.id);
    while (!heap.isEmpty()) {
      long weight = heap.firstKey();
      Pose pose = get(heap.pop());
      if (!done.add(pose.id)) {
        continue;
      }
      meter.add(1);
      if (test.test(pose)) {
        return new Nearest(pose, weight);
      }
      if (done.size() == limit) {
        return new Nearest(null, weight);
      }
      for (Move move : moves(pose)) {
        if (!done.contains(move.to.id)) {
          heap.add(move.to.id, weight + move.weight, move.to.id);
        }
      }
    }
    return new Nearest(null, Network.NO_WAY);
  }

  private void addMovesFromNode(Pose from, List<Move> moves) {
    boolean enclosed = !network.isOpen(from.node);
    boolean hops = lattice != null && !enclosed;
    if (hops) {
      for (DiscLattice.Hop hop : requireNonNull(lattice).hopsFrom(from.node)) {
        moves.add(
            new Move(
                layout,
                from,
                hop.via().toIntArray(),
                pose(hop.to(), Approach.UNKNOWN),
                null,
                hop.weight()));
      }
    }
    (enclosed ? member.itinerary().withoutClosures() : network).arcsFrom(from.node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      boolean isLink = Network.isLink(arcs.id(i));
      if (arcs.node(i) != from.node && (isLink ? !enclosed : !hops)) {
        addStep(
            from,
            arcs.node(i),
            isLink ? network.link(arcs.id(i)).name() : null,
            arcs.weight(i),
            moves);
      }
    }
  }

  private void addStep(Pose from, int to, @Nullable String link, long weight, List<Move> moves) {
    if (turns == null) {
      moves.add(new Move(layout, from, NO_CELLS, pose(to, Approach.UNKNOWN), link, weight));
      return;
    }
    var counter = new TurnCounter(turns, from.approach);
    if (link == null) {
      counter.leave(from.node, to);
    } else {
      counter.jump();
    }
    if (counter.weight() < Network.NO_WAY) {
      Pose end = pose(to, counter.approach());
      moves.add(new Move(layout, from, NO_CELLS, end, link, weight + counter.weight()));
    }
  }

  private void addPartOfEdge(Pose from, Spot to, List<Move> moves) {
    if (!StepRules.allows(member.itinerary(), from.spot(), to)) {
      return;
    }
    long weight = Math.max(1, (long) layout.weightOf(from.spot().distance(to)));
    Approach approach = Approach.UNKNOWN;
    if (turns != null) {
      TurnCounter counter = StepRules.follow(turns, from.approach, List.of(from.spot(), to));
      weight += counter.weight();
      approach = counter.approach();
    }
    if (weight < Network.NO_WAY) {
      Pose end = to.isNode() ? pose(to.node(), approach) : add(Layout.OFF_MAP, to, approach);
      moves.add(new Move(layout, from, NO_CELLS, end, null, weight));
    }
  }

  private Pose pose(int node, Approach came) {
    Approach approach =
        turns == null || pricesHeadings ? came : new Approach(came.trail(), Headings.ANY);
    long way =
        turns == null ? 0 : approaches.computeIfAbsent(approach, unused -> approaches.size());
    long state = way << Integer.SIZE | node;
    Pose pose = byState.get(state);
    if (pose == null) {
      pose = add(node, null, approach);
      byState.put(state, pose);
    }
    return pose;
  }

  private Pose add(int node, @Nullable Spot between, Approach approach) {
    var pose = new Pose(poses.size(), layout, node, between, approach);
    poses.add(pose);
    return pose;
  }
}
