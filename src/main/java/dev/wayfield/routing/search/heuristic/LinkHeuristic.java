package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.Link;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.NodeHeap;
import dev.wayfield.routing.search.WeightEstimator;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes an estimate allow for links, which can be shorter than any straight line.
 *
 * <p>A route either takes no link, or first goes to where one starts. So the estimate is the least,
 * over the goals and those <em>entrances</em>, of the estimate that ignores links plus a bound on
 * the rest from there. Dijkstra's algorithm over the entrances gives these bounds. The result is
 * consistent if the estimates that it is made of are. On a grid, only those on one floor count.
 */
public final class LinkHeuristic implements WeightEstimator {
  /**
   * More entrances on a floor are taken in groups, or the estimate would cost more than it saves.
   */
  private static final int MAX_GROUPS = 32;

  /** Some nodes of one floor, from none of which the goal weighs less than {@code rest}. */
  private record Target(WeightEstimator direct, long rest) {}

  /** Some entrances on one floor, and the least rest that is known over any of their links. */
  private static final class Group {
    final int number;
    final int[] nodes;
    long rest = Network.NO_WAY;
    boolean settled;

    Group(int number, int[] nodes) {
      this.number = number;
      this.nodes = nodes;
    }
  }

  /** A link, by the group where a route enters it and the node where the route leaves it. */
  private record Exit(Group entrance, int node, long weight) {}

  private final @Nullable GridLayout grid;
  private final Function<int[], WeightEstimator> direct;
  private final List<Group> groups = new ArrayList<>();
  private final NodeHeap frontier = new NodeHeap();

  /** By floor, in the order of their rests. */
  private final List<List<Target>> targets = new ArrayList<>();

  /** By floor. */
  private final List<List<Exit>> exits = new ArrayList<>();

  private LinkHeuristic(
      Network network, List<Link> open, int[] goals, Function<int[], WeightEstimator> direct) {
    this.grid = network.layout() instanceof GridLayout cells ? cells : null;
    this.direct = direct;
    for (int floors = grid == null ? 1 : grid.gridFloors().size(); floors > 0; floors--) {
      targets.add(new ArrayList<>());
      exits.add(new ArrayList<>());
    }
    groupEntrances(open);
    for (int[] onFloor : byFloor(goals)) {
      addTarget(onFloor, 0);
    }
    while (!frontier.isEmpty()) {
      settle(groups.get(frontier.pop()));
    }
  }

  /**
   * An estimate of the weight to the nearest of some sorted nodes.
   *
   * @param direct gives an estimate to some sorted nodes that ignores links, and is 0 at them
   */
  public static WeightEstimator to(
      int[] goals, Network network, Function<int[], WeightEstimator> direct) {
    return of(goals, network, direct, UnaryOperator.identity());
  }

  /** A lower bound on the weight to the nearest of some sorted nodes, even along straight lines. */
  public static WeightEstimator straightTo(int[] goals, Network network) {
    return to(goals, network, nodes -> Heuristics.straightLine(network, nodes));
  }

  /** Likewise from the nearest of them. */
  public static WeightEstimator straightFrom(int[] starts, Network network) {
    return of(starts, network, nodes -> Heuristics.straightLine(network, nodes), Link::reversed);
  }

  private static WeightEstimator of(
      int[] goals,
      Network network,
      Function<int[], WeightEstimator> direct,
      UnaryOperator<Link> orient) {
    if (network.links().isEmpty()) {
      return direct.apply(goals);
    }
    List<Link> open = network.links().all().stream().filter(network::isOpen).map(orient).toList();
    return new LinkHeuristic(network, open, goals, direct);
  }

  @Override
  public long from(int node) {
    long least = Network.NO_WAY;
    List<Target> onFloor = targets.get(floorOf(node));
    for (int i = 0; i < onFloor.size() && onFloor.get(i).rest < least; i++) {
      Target target = onFloor.get(i);
      least = Math.min(least, Math.min(Heuristics.MAX, target.rest + target.direct.from(node)));
    }
    return least;
  }

  private void groupEntrances(List<Link> open) {
    Int2ObjectMap<Group> byEntrance = new Int2ObjectOpenHashMap<>();
    for (int[] onFloor :
        byFloor(open.stream().mapToInt(link -> link.from().node()).sorted().distinct().toArray())) {
      int count = Math.min(MAX_GROUPS, onFloor.length);
      for (int i = 0; i < count; i++) {
        int[] nodes =
            Arrays.copyOfRange(
                onFloor, i * onFloor.length / count, (i + 1) * onFloor.length / count);
        var group = new Group(groups.size(), nodes);
        groups.add(group);
        Arrays.stream(nodes).forEach(node -> byEntrance.put(node, group));
      }
    }
    for (Link link : open) {
      int end = link.to().node();
      exits.get(floorOf(end)).add(new Exit(byEntrance.get(link.from().node()), end, link.weight()));
    }
  }

  /** A group is needed only if its links lower the estimate at one of its nodes. */
  private void settle(Group group) {
    if (!group.settled && Arrays.stream(group.nodes).anyMatch(node -> group.rest < from(node))) {
      addTarget(group.nodes, group.rest);
    }
    group.settled = true;
  }

  private void addTarget(int[] nodes, long rest) {
    int floor = floorOf(nodes[0]);
    var target = new Target(direct.apply(nodes), rest);
    targets.get(floor).add(target);
    for (Exit exit : exits.get(floor)) {
      long viaLink = Math.min(Heuristics.MAX, exit.weight + target.direct.from(exit.node) + rest);
      if (viaLink < exit.entrance.rest) {
        exit.entrance.rest = viaLink;
        frontier.add(exit.entrance.number, viaLink, 0);
      }
    }
  }

  /** Splits sorted nodes, in which those of a floor are together. */
  private List<int[]> byFloor(int[] nodes) {
    List<int[]> parts = new ArrayList<>();
    for (int first = 0, end = 1; end <= nodes.length; end++) {
      if (end == nodes.length || floorOf(nodes[end]) != floorOf(nodes[first])) {
        parts.add(Arrays.copyOfRange(nodes, first, end));
        first = end;
      }
    }
    return parts;
  }

  /** A graph's edges may join its floors, so it counts as one. */
  private int floorOf(int node) {
    return grid == null ? 0 : grid.floorAt(node).index();
  }
}
