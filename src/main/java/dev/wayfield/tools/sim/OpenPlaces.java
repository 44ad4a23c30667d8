package dev.wayfield.tools.sim;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The largest strongly connected component of a map's open nodes, found by sampling. */
public final class OpenPlaces {
  private static final int MAX_COMPONENTS_TRIED = 32;
  private static final int CANDIDATES = 200;

  private final Layout layout;
  private final int[] nodes;

  public OpenPlaces(Network network, Random random) {
    this(network, node -> true, random);
  }

  /** Of just the nodes that pass a test. */
  OpenPlaces(Network network, IntPredicate within, Random random) {
    layout = network.layout();
    int[] open =
        IntStream.range(0, network.nodeCount()).filter(network::isOpen).filter(within).toArray();
    if (open.length == 0) {
      throw new IllegalArgumentException("the map has no open place for an agent to stand on");
    }
    var largest = new BitSet();
    var seen = new BitSet();
    for (int tries = 0;
        tries < MAX_COMPONENTS_TRIED && largest.cardinality() * 2 < open.length;
        tries++) {
      int origin = open[random.nextInt(open.length)];
      if (!seen.get(origin)) {
        BitSet component = reachable(network, origin, true);
        component.and(reachable(network, origin, false));
        seen.or(component);
        largest = component.cardinality() > largest.cardinality() ? component : largest;
      }
    }
    nodes = largest.stream().filter(within).toArray();
  }

  private OpenPlaces(Layout layout, int[] nodes) {
    this.layout = layout;
    this.nodes = nodes;
  }

  static OpenPlaces union(List<OpenPlaces> parts) {
    return new OpenPlaces(
        parts.get(0).layout,
        parts.stream().flatMapToInt(part -> Arrays.stream(part.nodes)).toArray());
  }

  private static BitSet reachable(Network network, int origin, boolean forward) {
    var reached = new BitSet();
    var frontier = IntArrayList.of(origin);
    var arcs = new ArcBuffer();
    reached.set(origin);
    while (!frontier.isEmpty()) {
      network.arcsAt(frontier.popInt(), !forward, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (!reached.get(arcs.node(i))) {
          reached.set(arcs.node(i));
          frontier.push(arcs.node(i));
        }
      }
    }
    return reached;
  }

  public int anyNode(Random random) {
    return nodes[random.nextInt(nodes.length)];
  }

  Place any(Random random) {
    return layout.place(anyNode(random));
  }

  /**
   * Places of which no two are the same.
   *
   * @throws IllegalArgumentException if they would leave less than half of the places free
   */
  List<Place> distinct(int count, Random random) {
    if (count > nodes.length / 2) {
      throw new IllegalArgumentException(
          "the map has room for a coordinated fleet of %d at most; use fewer agents"
              .formatted(nodes.length / 2));
    }
    return IntStream.generate(() -> anyNode(random))
        .distinct()
        .limit(count)
        .mapToObj(layout::place)
        .toList();
  }

  /** So many places that lie nearest to one, on its floor. */
  List<Place> around(Place centre, int count) {
    int origin = layout.locate(centre);
    return Arrays.stream(nodes)
        .boxed()
        .sorted(Comparator.comparingDouble(node -> layout.straightLine(origin, node)))
        .map(layout::place)
        .filter(place -> Objects.equals(place.getFloor(), centre.getFloor()))
        .limit(count)
        .toList();
  }

  Place middle() {
    return nearest(
        Arrays.stream(nodes).mapToDouble(layout::x).average().orElseThrow(),
        Arrays.stream(nodes).mapToDouble(layout::y).average().orElseThrow());
  }

  Place nearest(double x, double y) {
    return layout.place(
        Arrays.stream(nodes)
            .boxed()
            .min(
                Comparator.comparingDouble(
                    node -> Math.hypot(layout.x(node) - x, layout.y(node) - y)))
            .orElseThrow());
  }

  /** Places that keep far from each other, and so lie mostly on the rim. */
  List<Place> spreadOut(int count, Random random) {
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < count) {
      int best = anyNode(random);
      for (int tries = 0; tries < CANDIDATES; tries++) {
        int candidate = anyNode(random);
        best = clearance(candidate, chosen) > clearance(best, chosen) ? candidate : best;
      }
      chosen.add(best);
    }
    return chosen.stream().map(layout::place).toList();
  }

  private double clearance(int node, List<Integer> others) {
    return others.stream().mapToDouble(other -> layout.straightLine(node, other)).min().orElse(0);
  }
}
