package dev.wayfield.map.network;

import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.graph.PeakSpeed;
import dev.wayfield.map.mesh.MeshLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map as the agents of one profile can travel it now: open nodes, joined by directed arcs. Every
 * arc has a positive whole weight, and no sum of weights along a route reaches {@link #NO_WAY}. A
 * closed node has no arcs.
 */
public abstract class Network implements StateNetwork, ElementFactors {
  /** The weight of a route that does not exist. Adding a real weight to it does not overflow. */
  public static final long NO_WAY = Long.MAX_VALUE / 2;

  /** What even the smallest network takes. */
  public static final int FIXED_BYTES = 8192;

  private final ElementStates elements;
  private final ChangeLog changes;
  private boolean takesLinks = true;
  private final Map<Class<?>, Object> derived = new HashMap<>();

  Network(Layout layout, ElementStates elements) {
    this.elements = elements;
    this.changes = new ChangeLog(layout.nodeCount());
  }

  public abstract Layout layout();

  public final int nodeCount() {
    return layout().nodeCount();
  }

  @Override
  public final Network nodes() {
    return this;
  }

  @Override
  public final int stateCount() {
    return nodeCount();
  }

  @Override
  public final int nodeOf(int state) {
    return state;
  }

  @Override
  public final int[] affectedStates(int[] touchedNodes) {
    return touchedNodes;
  }

  /** Whether a node is closed itself, as opposed to being too near a wall for this agent. */
  public boolean isWall(int node) {
    return !isOpen(node);
  }

  /** The memory to reserve for it, with its components and what its fast paths derive from it. */
  abstract long expectedBytes();

  /** One more than the highest {@linkplain ArcBuffer#id arc id}. */
  public abstract int arcIdCount();

  /**
   * Fills {@code arcs} with a node's neighbours in either direction, for finding components. It may
   * leave out those that are joined to it through others. If one node lists another, that one lists
   * it too. The weights mean nothing.
   */
  public abstract void neighbours(int node, ArcBuffer arcs);

  /** The weight of the lightest arc from one node to another, or {@link #NO_WAY}. */
  public final long weight(int from, int to) {
    Link link = lightestLink(from, to);
    long step = weightOfStep(from, to);
    return link == null ? step : Math.min(step, link.weight());
  }

  /** Likewise, of the arcs that are no links. */
  public abstract long weightOfStep(int from, int to);

  /** The links, open or not. One is open if both its ends are. */
  public final Links links() {
    return takesLinks ? elements.links() : Links.NONE;
  }

  /** Whether an {@linkplain ArcBuffer#id arc id} is that of a link. Those are negative. */
  public static boolean isLink(int arcId) {
    return arcId < 0;
  }

  /** The link that has this arc id. */
  public final Link link(int arcId) {
    return links().get(~arcId);
  }

  /**
   * The link that a route takes from one node to the next; null if a step is as light, or none is
   * open.
   */
  public final @Nullable Link linkTaken(int from, int to) {
    Link link = lightestLink(from, to);
    return link != null && link.weight() < weightOfStep(from, to) ? link : null;
  }

  public final boolean isOpen(Link link) {
    return isOpen(link.from().node()) && isOpen(link.to().node());
  }

  /** The lightest open link from one node to another, if any. */
  public final @Nullable Link lightestLink(int from, int to) {
    Links links = links();
    Link lightest = null;
    for (int index : links.leaving(from)) {
      Link link = links.get(index);
      if (link.joins(from, to)
          && isOpen(link)
          && (lightest == null || link.weight() < lightest.weight())) {
        lightest = link;
      }
    }
    return lightest;
  }

  /**
   * Adds the open links that enter a node if a search runs backwards, and else those that leave it.
   */
  public final void addLinks(int node, boolean backwards, ArcBuffer arcs) {
    Links links = links();
    for (int index : backwards ? links.entering(node) : links.leaving(node)) {
      Link link = links.get(index);
      if (isOpen(link)) {
        arcs.add(~index, (backwards ? link.from() : link.to()).node(), link.weight());
      }
    }
  }

  /** Makes a new view leave all links out. */
  public final Network withoutLinks() {
    takesLinks = false;
    return this;
  }

  /** Whether any one-way area lies on the map. */
  public final boolean hasOneWays() {
    return elements.hasOneWays();
  }

  /** The different one-way areas on a node, by their angles. */
  public final List<OneWay> oneWaysOn(int node) {
    return elements.oneWaysOn(node);
  }

  /**
   * Whether a route that reaches a node can go on by any of its arcs. It cannot on a mesh with
   * one-way areas: those bar lines across a polygon, and its arcs know nothing of them.
   */
  public final boolean arcsShowAllLimits() {
    return !hasOneWays() || !(layout() instanceof MeshLayout);
  }

  /** Whether every arc has one that leads back. */
  public final boolean isTwoWay() {
    return layout().isTwoWay() && (!hasOneWays() || !arcsShowAllLimits()) && links().isTwoWay();
  }

  final ElementStates elements() {
    return elements;
  }

  /**
   * The weight of a path of steps from index {@code first} on, or {@link #NO_WAY} if it is not
   * open.
   */
  public long weight(int[] path, int first) {
    long sum = isOpen(path[first]) ? 0 : NO_WAY;
    for (int i = first + 1; i < path.length && sum < NO_WAY; i++) {
      sum += weightOfStep(path[i - 1], path[i]);
    }
    return Math.min(sum, NO_WAY);
  }

  /** A route's weight as answers give it; infinite for {@link #NO_WAY}. */
  public final double cost(long weight) {
    return weight >= NO_WAY ? Double.POSITIVE_INFINITY : finiteCost(weight);
  }

  abstract double finiteCost(long weight);

  /**
   * A lower bound on the weight of any route between two nodes that takes no link. It is
   * consistent, as A* needs.
   */
  public abstract long lowerBound(int from, int to);

  /**
   * With no link, no route costs less than this for each unit of {@link Layout#straightLine}. It
   * may be 0.
   */
  public abstract double leastCostPerLength();

  /** Likewise, none weighs less than this for each unit of {@link Layout#straightLine}. */
  public abstract double leastWeightPerLength();

  /** No arc but a link is lighter than this. */
  public abstract long lightestArc();

  /** Few steps of a search add more weight than this. It is used only to size queues. */
  public abstract long longStride();

  @Override
  public final int factor(int element) {
    return elements.factor(element);
  }

  @Override
  public final double overlaidSpeed(int element) {
    return elements.speeds().of(element);
  }

  public final PeakSpeed peakSpeed() {
    return elements.speeds().peak();
  }

  /** No open element has a lower factor than this, in hundredths. */
  public final int cheapestFactor() {
    return elements.histogram().cheapest();
  }

  /** The largest number that divides the factor of every open element, and every link's weight. */
  public final int commonFactor() {
    return elements.commonFactor();
  }

  final int meanFactor() {
    return elements.histogram().mean();
  }

  /** Whether all elements but the permanent walls have the same factor. */
  public final boolean isUniform() {
    return elements.histogram().isUniform();
  }

  /**
   * The map with every factor at one, and no closures but the defined walls that no edit has
   * opened. It has every arc that this network has, but for links. It never changes, and is
   * replaced only when a defined wall is opened or closed again.
   */
  public final Network bare() {
    return elements.bare();
  }

  /** Whether an edit has opened any wall of the definition. */
  public final boolean hasOpenedWalls() {
    return elements.hasOpenedWalls();
  }

  /**
   * Whether this network follows the map's edits. If not, it is a view, and valid only until the
   * next edit.
   */
  public abstract boolean isLive();

  public final ChangeLog changes() {
    return changes;
  }

  /**
   * This network's one instance of a structure derived from it, made on first use. The structure
   * keeps itself up to date from {@link #changes}, and no answer may depend on when it was made.
   */
  public final <T> T derived(Class<T> type, Function<Network, T> factory) {
    Object found = derived.get(type);
    if (found == null) {
      found = factory.apply(this);
      derived.put(type, found);
    }
    return type.cast(found);
  }

  /** Catches up with an edit that changed elements at or around these nodes. */
  public void update(int[] nodes) {
    changes.append(links().withFarEnds(nodes));
  }

  /** The greatest weight whose {@link #cost} is at most this, which may not be negative. */
  public final long heaviestWithin(double cost) {
    long weight = 0;
    for (long bit = Long.highestOneBit(NO_WAY); bit > 0; bit >>= 1) {
      if ((weight | bit) < NO_WAY && finiteCost(weight | bit) <= cost) {
        weight |= bit;
      }
    }
    return weight;
  }
}
