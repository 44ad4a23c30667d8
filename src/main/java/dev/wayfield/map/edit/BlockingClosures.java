package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ElementStates;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Networks;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the closures that stand between a start and its goals, by trying the map without them. */
public final class BlockingClosures {
  private static final int UNSEEN = -1;

  private final Layout layout;
  private final Map<String, List<Link>> links;
  private final BitSet walls;
  private final Profile profile;
  private final Snap start;
  private final BitSet goals = new BitSet();
  private final @Nullable Snap goalPoint;

  /** On a mesh, a radius cuts the nodes anew for each set of closures. This map does that. */
  private final @Nullable LiveMap trial;

  /** Something in the way that could be undone, with the elements that it acts on. */
  public interface Closure {
    int[] elements();

    /**
     * The one-way area that it is, or the link that it has removed. Null if it closes its elements.
     */
    default @Nullable ResolvedEdit overlay() {
      return null;
    }
  }

  /**
   * The walls of the definition cannot be lifted, unless an edit has opened them.
   *
   * @param map if it is a mesh, as it is {@linkplain LiveMap#cut cut} for agents of no size
   * @param goalPoint the exact point in the goals that must be reached, if there is one
   */
  public BlockingClosures(
      LiveMap map, Profile profile, Snap start, int[] goals, @Nullable Snap goalPoint) {
    this.layout = map.layout();
    this.links = map.links().all().stream().collect(Collectors.groupingBy(Link::name));
    this.walls = layout.definedWalls();
    this.profile = profile;
    this.start = start;
    this.goalPoint = goalPoint;
    trial =
        layout instanceof MeshLayout mesh && mesh.radius(profile) > 0
            ? new LiveMap(new MeshLayout(mesh.mesh().asDefinition()))
            : null;
    Arrays.stream(goals).forEach(this.goals::set);
    walls.stream().filter(wall -> !map.isWall(wall)).boxed().toList().forEach(walls::clear);
  }

  /** The walls that edits have added to a map. */
  public static int[] addedWalls(LiveMap map) {
    BitSet defined = map.layout().definedWalls();
    return IntStream.range(0, map.layout().elementCount())
        .filter(element -> map.isWall(element) && !defined.get(element))
        .toArray();
  }

  /**
   * Ways to reach a goal again, of which no two share a closure. Each lists closures that all have
   * to be lifted. There are none if lifting cannot help, and one empty needed if a goal is in
   * reach.
   */
  public <T extends Closure> List<List<T>> ways(List<T> closures, int limit) {
    List<List<T>> ways = new ArrayList<>();
    List<T> liftable = new ArrayList<>(closures);
    while (ways.size() < limit) {
      BitSet route = route(closures, liftable);
      if (route == null) {
        break;
      }
      // Only closures near one route can matter to it, which leaves few to try one by one.
      List<T> needed =
          new ArrayList<>(liftable.stream().filter(each -> touches(each, route)).toList());
      for (T closure : List.copyOf(needed)) {
        int index = needed.indexOf(closure);
        needed.remove(index);
        if (route(closures, needed) == null) {
          needed.add(index, closure);
        }
      }
      ways.add(needed);
      if (!liftable.removeAll(needed)) {
        break;
      }
    }
    return ways;
  }

  private boolean touches(Closure closure, BitSet route) {
    Layout nodes = trial == null ? layout : trial.layout();
    return Arrays.stream(nodes.nodesAround(closure.elements(), profile)).anyMatch(route::get);
  }

  /** The nodes of a route with the fewest steps, or null if there is none. */
  private @Nullable BitSet route(List<? extends Closure> all, List<? extends Closure> lifted) {
    var closed = (BitSet) walls.clone();
    var skipped = new HashSet<Closure>(lifted);
    var states = new ElementStates(layout);
    links.forEach(states::setLink);
    for (Closure closure : all) {
      ResolvedEdit overlay = closure.overlay();
      boolean undone = skipped.contains(closure);
      if (overlay == null && !undone) {
        Arrays.stream(closure.elements()).forEach(closed::set);
      } else if (overlay != null && overlay.op() == Op.LINK && undone) {
        states.setLink(requireNonNull(overlay.name()), overlay.links());
      } else if (overlay != null && overlay.op() == Op.ONE_WAY && !undone) {
        states.overlay(overlay.elements(), overlay.factor(), true);
      }
    }
    return trial == null
        ? route(
            Networks.view(layout, states, closed, profile), start.node(), goals::get, node -> node)
        : routeOfDisc(trial, closed);
  }

  private @Nullable BitSet routeOfDisc(LiveMap mesh, BitSet closed) {
    mesh.setWalls(closed);
    Network network = mesh.network(profile);
    var pieces = (MeshLayout) network.layout();
    IntUnaryOperator nodeOf = pieces.cuts()::polygonOf;
    int goalPiece =
        goalPoint == null
            ? Layout.OFF_MAP
            : pieces.pieceAt(goalPoint.node(), Point2.of(goalPoint)).node();
    return route(
        network,
        pieces.pieceAt(start.node(), Point2.of(start)).node(),
        piece -> goalPoint == null ? goals.get(nodeOf.applyAsInt(piece)) : piece == goalPiece,
        nodeOf);
  }

  /** {@code nodeOf} turns a node of the network into one of the map. */
  private static @Nullable BitSet route(
      Network network, int start, IntPredicate isGoal, IntUnaryOperator nodeOf) {
    int[] cameFrom = new int[network.nodeCount()];
    Arrays.fill(cameFrom, UNSEEN);
    cameFrom[start] = start;
    var queue = new IntArrayFIFOQueue();
    if (network.isOpen(start)) {
      queue.enqueue(start);
    }
    var arcs = new ArcBuffer();
    while (!queue.isEmpty()) {
      int node = queue.dequeueInt();
      if (isGoal.test(node)) {
        var route = new BitSet();
        for (int at = node; at != start; at = cameFrom[at]) {
          route.set(nodeOf.applyAsInt(at));
        }
        route.set(nodeOf.applyAsInt(start));
        return route;
      }
      network.arcsFrom(node, arcs);
      for (int arc = 0; arc < arcs.count(); arc++) {
        if (cameFrom[arcs.node(arc)] == UNSEEN) {
          cameFrom[arcs.node(arc)] = node;
          queue.enqueue(arcs.node(arc));
        }
      }
    }
    return null;
  }
}
