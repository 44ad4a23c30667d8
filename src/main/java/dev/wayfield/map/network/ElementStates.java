package dev.wayfield.map.network;

import dev.wayfield.map.Factors;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.Profile;
import dev.wayfield.map.grid.GridMoves;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Each element's state after edits: its permanent state, the overlays on it, and their combined
 * effect. Arrays are shared with the layout, or absent, until an edit writes to them.
 */
public final class ElementStates {
  /** The factor that stands for an overlay that closes. */
  public static final int CLOSES = 0;

  private static final int[] NO_OVERLAYS = {};
  private static final byte[] NONE_BARRED = {};

  private final Layout layout;
  private final int elementCount;
  private final int @Nullable [] definedFactors;
  private final BitSet definedWalls;
  private final BitSet walls;
  private final BitSet closed;
  private final FactorHistogram histogram = new FactorHistogram();
  private final SpeedOverlays speeds;
  private int openedWalls;
  private int @Nullable [] permanentFactors;
  private int @Nullable [] factors;

  /**
   * The overlay factors on each element, where a one-way area is negative. The inner arrays never
   * change, so neighbours share them.
   */
  private int @Nullable [] @Nullable [] overlaysByElement;

  /** The directions that one-way areas bar at each element. Empty while there never was one. */
  private byte[] barred = NONE_BARRED;

  private int barredCount;
  private final SortedMap<String, List<Link>> linksByName = new TreeMap<>();

  /** Null if it is out of date. */
  private @Nullable Links links = Links.NONE;

  private final IntArrayList changed = new IntArrayList();
  private final IntArrayList improved = new IntArrayList();

  private @Nullable Network bare;

  public ElementStates(Layout layout) {
    this(layout, layout.definedWalls(), layout.definedFactors(), layout.isScaled());
  }

  private ElementStates(
      Layout layout, BitSet definedWalls, int @Nullable [] definedFactors, boolean scaled) {
    this.layout = layout;
    this.elementCount = layout.elementCount();
    speeds = new SpeedOverlays(layout);
    this.definedWalls = definedWalls;
    this.definedFactors = definedFactors;
    walls = (BitSet) definedWalls.clone();
    closed = (BitSet) definedWalls.clone();
    permanentFactors = definedFactors;
    factors = definedFactors;
    if (scaled) {
      factors = new int[elementCount];
      Arrays.setAll(factors, element -> permanentFactor(element) * layout.scale(element));
    }
    int runFactor = Factors.ONE;
    int runLength = 0;
    for (int e = walls.nextClearBit(0); e < elementCount; e = walls.nextClearBit(e + 1)) {
      if (factor(e) != runFactor) {
        histogram.add(runFactor, runLength);
        runFactor = factor(e);
        runLength = 0;
      }
      runLength++;
    }
    histogram.add(runFactor, runLength);
  }

  /** The factor that stands for a one-way area. */
  public static int overlayOf(OneWay oneWay) {
    return ~oneWay.angle();
  }

  /** The permanent walls. Not to be changed. */
  public BitSet walls() {
    return walls;
  }

  /** The walls and all that an overlay closes. Not to be changed. */
  public BitSet closed() {
    return closed;
  }

  /** See {@link Network#bare}. */
  Network bare() {
    if (bare == null) {
      var standing = (BitSet) definedWalls.clone();
      standing.and(walls);
      bare =
          Networks.live(
              layout, new ElementStates(layout, standing, null, false), Profile.UNRESTRICTED);
    }
    return bare;
  }

  boolean hasOpenedWalls() {
    return openedWalls > 0;
  }

  public SpeedOverlays speeds() {
    return speeds;
  }

  public FactorHistogram histogram() {
    return histogram;
  }

  /** With all overlays, and times the element's {@linkplain Layout#scale scale}. */
  public int factor(int element) {
    return factors == null ? Factors.ONE : factors[element];
  }

  public int permanentFactor(int element) {
    return permanentFactors == null ? Factors.ONE : permanentFactors[element];
  }

  public int[] overlays(int element) {
    int[] overlays = overlaysByElement == null ? null : overlaysByElement[element];
    return overlays == null ? NO_OVERLAYS : overlays;
  }

  /** Whether any one-way area lies on any element. */
  boolean hasOneWays() {
    return barredCount > 0;
  }

  /**
   * The directions that are {@linkplain GridMoves#against against} the one-way areas on an element.
   */
  public int barred(int element) {
    return barredCount == 0 ? 0 : barred[element] & 0xFF;
  }

  /** Whether a one-way area on an element {@linkplain OneWay#bars bars} a move. */
  boolean bars(int element, double alongZero, double alongNinety) {
    for (int overlay : overlays(element)) {
      if (overlay < 0 && new OneWay(~overlay).bars(alongZero, alongNinety)) {
        return true;
      }
    }
    return false;
  }

  List<OneWay> oneWaysOn(int element) {
    return barred(element) == 0
        ? List.of()
        : Arrays.stream(overlays(element))
            .filter(overlay -> overlay < 0)
            .map(overlay -> ~overlay)
            .sorted()
            .distinct()
            .mapToObj(OneWay::new)
            .toList();
  }

  /** The largest number that divides all factors, and the weights of all links. */
  public int commonFactor() {
    return links().commonDivisor(histogram.common());
  }

  public Links links() {
    if (links == null) {
      links = new Links(linksByName.values().stream().flatMap(List::stream).toList());
    }
    return links;
  }

  /** Gives a name these directions of a link, or none. */
  public void setLink(String name, List<Link> directions) {
    List<Link> before = linksByName.getOrDefault(name, List.of());
    if (before.equals(directions)) {
      return;
    }
    linksByName.compute(name, (unused, old) -> directions.isEmpty() ? null : directions);
    links = null;
    for (Link link : before) {
      recordChange(link.from().node(), false);
      recordChange(link.to().node(), false);
    }
    for (Link link : directions) {
      recordChange(link.from().node(), true);
      recordChange(link.to().node(), true);
    }
  }

  public void setWall(int element, boolean wall) {
    if (walls.get(element) != wall) {
      walls.set(element, wall);
      if (definedWalls.get(element)) {
        openedWalls += wall ? -1 : 1;
        bare = null;
      }
      histogram.add(factor(element), wall ? -1 : 1);
      closed.set(element, wall || ArrayUtils.contains(overlays(element), CLOSES));
      // This counts even under a closure, since an agent that is led out can cross that.
      recordChange(element, !wall);
    }
  }

  public void setPermanentFactor(int element, int factor) {
    if (permanentFactor(element) != factor) {
      permanentFactors = writable(permanentFactors);
      permanentFactors[element] = factor;
      setFactor(element, combined(factor, overlays(element)));
    }
  }

  /**
   * Adds or removes an overlay of this factor, which may be {@link #CLOSES} or stand for a one-way
   * area.
   */
  public void overlay(int[] elements, int factor, boolean add) {
    if (overlaysByElement == null) {
      overlaysByElement = new int[elementCount][];
    }
    // Neighbours mostly have the same overlays and permanent factor, and so the same result.
    int[] before = null;
    int[] after = NO_OVERLAYS;
    int permanent = 0;
    int product = 0;
    boolean overlayCloses = false;
    boolean turnsOneWay = false;
    int against = 0;
    for (int element : elements) {
      if (!Arrays.equals(overlays(element), before) || permanentFactor(element) != permanent) {
        before = overlays(element);
        permanent = permanentFactor(element);
        after = add ? ArrayUtils.add(before, factor) : ArrayUtils.removeElement(before, factor);
        product = combined(permanent, after);
        overlayCloses = ArrayUtils.contains(after, CLOSES);
        turnsOneWay = factor < 0 && !ArrayUtils.contains(add ? before : after, factor);
        against = turnsOneWay ? against(after) : 0;
      }
      overlaysByElement[element] = after.length == 0 ? null : after;
      setFactor(element, product);
      if (turnsOneWay) {
        setBarred(element, against);
        recordChange(element, !add);
      }
      boolean closes = walls.get(element) || overlayCloses;
      if (closed.get(element) != closes) {
        closed.set(element, closes);
        recordChange(element, !closes);
      }
    }
  }

  /** The elements that changed since the last call, sorted. */
  public int[] takeChanged() {
    return take(changed);
  }

  /** Those that opened or got cheaper since the last call, sorted. */
  public int[] takeImproved() {
    return take(improved);
  }

  private void setFactor(int element, int unscaled) {
    int factor = unscaled * layout.scale(element);
    int before = factor(element);
    if (before != factor) {
      factors = writable(factors);
      factors[element] = factor;
      if (!walls.get(element)) {
        histogram.add(before, -1);
        histogram.add(factor, 1);
        recordChange(element, factor < before);
      }
    }
  }

  private void setBarred(int element, int directions) {
    if (barred.length == 0) {
      barred = new byte[elementCount];
    }
    barredCount += (directions == 0 ? 0 : 1) - (barred[element] == 0 ? 0 : 1);
    barred[element] = (byte) directions;
  }

  private static int against(int[] overlays) {
    int directions = 0;
    for (int overlay : overlays) {
      directions |= overlay < 0 ? GridMoves.against(new OneWay(~overlay)) : 0;
    }
    return directions;
  }

  private void recordChange(int element, boolean isImproved) {
    changed.add(element);
    if (isImproved) {
      improved.add(element);
    }
  }

  private static int combined(int permanent, int[] overlays) {
    int[] factors =
        overlays.length == 0
            ? overlays
            : Arrays.stream(overlays).filter(factor -> factor > 0).toArray();
    return factors.length == 0 ? permanent : Factors.product(permanent, factors);
  }

  private int[] writable(int @Nullable [] array) {
    if (array == null) {
      int[] ones = new int[elementCount];
      Arrays.fill(ones, Factors.ONE);
      return ones;
    }
    return array == definedFactors ? array.clone() : array;
  }

  private static int[] take(IntArrayList elements) {
    int[] taken = IntSets.sortedDistinct(elements);
    elements.clear();
    elements.trim(1024);
    return taken;
  }
}
