package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.queue.NodeHeap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A* for one member, from the end of its path back to its route, by the moves that are not barred.
 */
final class DetourSearch {
  private DetourSearch() {}

  /**
   * The places after the end of its path, up to the first that is on its route at or after place
   * {@code rejoin}, and then if {@code toTheEnd} the rest of that. Null if it finds none among so
   * many poses.
   */
  static @Nullable List<Spot> find(
      Roadmap roadmap,
      RouteAhead route,
      int rejoin,
      boolean toTheEnd,
      Predicate<Move> isBarred,
      int limit) {
    Network network = roadmap.member.itinerary().network();
    int aim = route.get(rejoin).isNode() ? route.get(rejoin).node() : roadmap.member.goal();
    var heap = new NodeHeap();
    var weights = new Int2LongOpenHashMap();
    var arrivals = new Int2ObjectOpenHashMap<Move>();
    var done = new BitSet();
    weights.defaultReturnValue(Network.NO_WAY);
    weights.put(roadmap.start.id, 0);
    heap.add(roadmap.start.id, 0, 0);
    for (int left = limit; left > 0 && !heap.isEmpty(); ) {
      Pose pose = roadmap.get(heap.pop());
      if (done.get(pose.id)) {
        continue;
      }
      done.set(pose.id);
      left--;
      int index = route.indexOf(pose, roadmap);
      if (index >= rejoin) {
        List<Spot> steps = stepsTo(pose, arrivals);
        steps.addAll(toTheEnd ? route.spots().subList(index + 1, route.last() + 1) : List.of());
        return steps;
      }
      for (Move move : roadmap.findMoves(pose)) {
        long weight = weights.get(pose.id) + move.weight;
        if (!done.get(move.to.id) && weight < weights.get(move.to.id) && !isBarred.test(move)) {
          weights.put(move.to.id, weight);
          arrivals.put(move.to.id, move);
          long estimate =
              move.to.node == Layout.OFF_MAP ? 0 : network.lowerBound(move.to.node, aim);
          heap.add(move.to.id, weight + estimate, estimate);
        }
      }
    }
    return null;
  }

  private static List<Spot> stepsTo(Pose end, Int2ObjectMap<Move> arrivals) {
    Deque<Move> moves = new ArrayDeque<>();
    for (Move move = arrivals.get(end.id); move != null; move = arrivals.get(move.from.id)) {
      moves.addFirst(move);
    }
    List<Spot> steps = new ArrayList<>();
    moves.forEach(move -> steps.addAll(move.steps()));
    return steps;
  }
}
