package dev.wayfield.map.network;

import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;

/** The links of a map at one time, indexed by both ends. It is immutable. */
public final class Links {
  public static final Links NONE = new Links(List.of());

  private static final int[] NO_LINKS = {};

  private final List<Link> all;
  private final Int2ObjectMap<int[]> leaving;
  private final Int2ObjectMap<int[]> entering;
  private final Map<String, List<Link>> byName;
  private final BitSet ends = new BitSet();
  private final boolean twoWay;
  private final long commonWeight;
  private final long heaviest;

  /** The order of the links breaks ties between them, so it must not depend on their history. */
  Links(List<Link> all) {
    this.all = all;
    leaving = index(link -> link.from().node());
    entering = index(link -> link.to().node());
    leaving.keySet().forEach((int node) -> ends.set(node));
    entering.keySet().forEach((int node) -> ends.set(node));
    byName = all.stream().collect(Collectors.groupingBy(Link::name));
    twoWay = 2 * byName.size() == all.size();
    commonWeight = all.stream().mapToLong(Link::weight).reduce(0, Links::greatestCommonDivisor);
    heaviest = all.stream().mapToLong(Link::weight).max().orElse(0);
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  /** By name. A two-way link is there once for each direction. */
  public List<Link> all() {
    return all;
  }

  public Link get(int index) {
    return all.get(index);
  }

  /** The directions of the link that has a name. */
  public List<Link> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** Whether any link starts or ends at a node. */
  public boolean touches(int node) {
    return ends.get(node);
  }

  /** The indexes of the links that start at a node, open or not. Not to be changed. */
  public int[] leaving(int node) {
    return touches(node) ? leaving.getOrDefault(node, NO_LINKS) : NO_LINKS;
  }

  /** Likewise those that end at it. */
  public int[] entering(int node) {
    return touches(node) ? entering.getOrDefault(node, NO_LINKS) : NO_LINKS;
  }

  /** The weight of the heaviest; 0 if there are none. */
  public long heaviest() {
    return heaviest;
  }

  /**
   * A lower bound on a route that takes any link, from bounds on the way to its first link and on
   * the way from its last. It is infinite if there are no links, and NaN if either bound is.
   */
  public double leastOver(ToDoubleFunction<Snap> toEntrance, ToDoubleFunction<Snap> fromExit) {
    double first = Double.POSITIVE_INFINITY;
    double last = Double.POSITIVE_INFINITY;
    for (Link link : all) {
      first = Math.min(first, toEntrance.applyAsDouble(link.from()) + link.cost());
      last = Math.min(last, fromExit.applyAsDouble(link.to()));
    }
    return first + last;
  }

  boolean isTwoWay() {
    return twoWay;
  }

  /** The largest number that divides {@code number} and the weight of every link. */
  int commonDivisor(int number) {
    return (int) greatestCommonDivisor(number, commonWeight);
  }

  /** The nodes, followed by the other end of each link that one of them has. */
  int[] withFarEnds(int[] nodes) {
    var farEnds = new IntArrayList();
    for (int i = 0; i < nodes.length && !isEmpty(); i++) {
      for (int link : leaving(nodes[i])) {
        farEnds.add(get(link).to().node());
      }
      for (int link : entering(nodes[i])) {
        farEnds.add(get(link).from().node());
      }
    }
    return farEnds.isEmpty() ? nodes : ArrayUtils.addAll(nodes, farEnds.toIntArray());
  }

  private Int2ObjectMap<int[]> index(ToIntFunction<Link> end) {
    Int2ObjectMap<IntArrayList> lists = new Int2ObjectOpenHashMap<>();
    for (int link = 0; link < all.size(); link++) {
      lists
          .computeIfAbsent(end.applyAsInt(all.get(link)), (int node) -> new IntArrayList(1))
          .add(link);
    }
    Int2ObjectMap<int[]> byNode = new Int2ObjectOpenHashMap<>(lists.size());
    lists
        .int2ObjectEntrySet()
        .forEach(entry -> byNode.put(entry.getIntKey(), entry.getValue().toIntArray()));
    return byNode;
  }

  private static long greatestCommonDivisor(long one, long other) {
    return other == 0 ? one : greatestCommonDivisor(other, one % other);
  }
}
