package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the closures that stand between a start and its goals, by trying the map without them. */
public final class BlockingClosures {
  private static final int UNSEEN = -1;

  private final Layout layout;
  private final List<ResolvedEdit> links;
  private final BitSet walls;
  private final Profile profile;
  private final Snap start;
  private final BitSet goals = new BitSet();
  private final @Nullable Snap goalPoint;

  /** Null unless it is a mesh. */
  private final @Nullable MeshTrial trial;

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
      LiveMap map,
      Profile profile,
      Snap start,
      int[] goals,
      @Nullable Snap goalPoint,
      MeshTrial.Search onMesh) {
    this.layout = map.layout();
    this.links = map.named().values().stream().filter(edit -> edit.op() == Op.LINK).toList();
    this.walls = layout.definedWalls();
    this.profile = profile;
    this.start = start;
    this.goalPoint = goalPoint;
    trial = layout instanceof MeshLayout mesh ? new MeshTrial(mesh, profile, onMesh) : null;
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
   * to be lifted. There are none if lifting cannot help, and just an empty one if a goal is in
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
    ResolvedEdit overlay = closure.overlay();
    // A link that was lifted has its ends on polygons of the definition, and not on these pieces.
    return (trial != null && overlay != null && overlay.op() == Op.LINK)
        || Arrays.stream(nodes.nodesAround(closure.elements(), profile)).anyMatch(route::get);
  }

  /** The nodes of a short route, or null if there is none. */
  private @Nullable BitSet route(List<? extends Closure> all, List<? extends Closure> lifted) {
    var closed = (BitSet) walls.clone();
    var skipped = new HashSet<Closure>(lifted);
    List<ResolvedEdit> overlays = new ArrayList<>(links);
    for (Closure closure : all) {
      ResolvedEdit overlay = closure.overlay();
      boolean undone = skipped.contains(closure);
      if (overlay == null && !undone) {
        Arrays.stream(closure.elements()).forEach(closed::set);
      } else if (overlay != null && (overlay.op() == Op.LINK) == undone) {
        overlays.add(overlay);
      }
    }
    if (trial != null) {
      trial.set(closed, overlays);
      return trial.route(start, goals, goalPoint);
    }
    var states = new ElementStates(layout);
    for (ResolvedEdit overlay : overlays) {
      if (overlay.op() == Op.LINK) {
        states.setLink(requireNonNull(overlay.name()), overlay.links());
      } else {
        states.overlay(overlay.elements(), overlay.factor(), true);
      }
    }
    return route(Networks.view(layout, states, closed, profile), start.node());
  }

  private @Nullable BitSet route(Network network, int start) {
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
      if (goals.get(node)) {
        var route = new BitSet();
        for (int at = node; at != start; at = cameFrom[at]) {
          route.set(at);
        }
        route.set(start);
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
