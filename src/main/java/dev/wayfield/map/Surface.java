package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * What edits have made of each element: its permanent state, the overlays on it, and the sum of
 * both. Arrays are shared with the layout, or absent, until an edit needs them.
 */
final class Surface {
  /** In a stack of overlay factors, an overlay that closes. */
  static final int CLOSES = 0;

  private static final int[] BARE = {};

  private final int elementCount;
  private final int @Nullable [] definedFactors;
  private final BitSet definedWalls;
  private final BitSet walls;
  private final BitSet closed;
  private final FactorCensus census = new FactorCensus();
  private int openedWalls;
  private int @Nullable [] permanentFactors;
  private int @Nullable [] factors;

  /** The overlay factors on each element. Stacks are immutable, so neighbours share one. */
  private int @Nullable [] @Nullable [] stacks;

  private final IntArrayList changed = new IntArrayList();
  private final IntArrayList eased = new IntArrayList();

  private @Nullable Network bare;

  Surface(Layout layout) {
    this(layout.elementCount(), layout.definedWalls(), layout.definedFactors());
  }

  private Surface(int elementCount, BitSet definedWalls, int @Nullable [] definedFactors) {
    this.elementCount = elementCount;
    this.definedWalls = definedWalls;
    this.definedFactors = definedFactors;
    walls = (BitSet) definedWalls.clone();
    closed = (BitSet) definedWalls.clone();
    permanentFactors = definedFactors;
    factors = definedFactors;
    int runFactor = Factors.ONE;
    int runLength = 0;
    for (int e = walls.nextClearBit(0); e < elementCount; e = walls.nextClearBit(e + 1)) {
      if (factor(e) != runFactor) {
        census.add(runFactor, runLength);
        runFactor = factor(e);
        runLength = 0;
      }
      runLength++;
    }
    census.add(runFactor, runLength);
  }

  /** The permanent walls. Not to be changed. */
  BitSet walls() {
    return walls;
  }

  /** The walls and all that an overlay closes. Not to be changed. */
  BitSet closed() {
    return closed;
  }

  /** See {@link Network#bare}. */
  Network bare(Layout layout) {
    if (bare == null) {
      var standing = (BitSet) definedWalls.clone();
      standing.and(walls);
      bare = Networks.live(layout, new Surface(elementCount, standing, null), Profile.POINT);
    }
    return bare;
  }

  boolean hasOpenedWalls() {
    return openedWalls > 0;
  }

  FactorCensus census() {
    return census;
  }

  int factor(int element) {
    return factors == null ? Factors.ONE : factors[element];
  }

  int permanentFactor(int element) {
    return permanentFactors == null ? Factors.ONE : permanentFactors[element];
  }

  int[] stack(int element) {
    int[] stack = stacks == null ? null : stacks[element];
    return stack == null ? BARE : stack;
  }

  void setWall(int element, boolean wall) {
    if (walls.get(element) != wall) {
      walls.set(element, wall);
      if (definedWalls.get(element)) {
        openedWalls += wall ? -1 : 1;
        bare = null;
      }
      census.add(factor(element), wall ? -1 : 1);
      closed.set(element, wall || ArrayUtils.contains(stack(element), CLOSES));
      // Even under a closure this is news, to an agent that is being led out.
      note(element, !wall);
    }
  }

  void setPermanentFactor(int element, int factor) {
    if (permanentFactor(element) != factor) {
      permanentFactors = writable(permanentFactors);
      permanentFactors[element] = factor;
      setFactor(element, stacked(factor, stack(element)));
    }
  }

  /** Lays or lifts an overlay of this factor, or one that {@link #CLOSES}. */
  void overlay(int[] elements, int factor, boolean lay) {
    if (stacks == null) {
      stacks = new int[elementCount][];
    }
    // Neighbours mostly have the same stack and ground, and then the same result.
    int[] before = null;
    int[] after = BARE;
    int ground = 0;
    int product = 0;
    boolean stackCloses = false;
    for (int element : elements) {
      if (!Arrays.equals(stack(element), before) || permanentFactor(element) != ground) {
        before = stack(element);
        ground = permanentFactor(element);
        after = lay ? ArrayUtils.add(before, factor) : ArrayUtils.removeElement(before, factor);
        product = stacked(ground, after);
        stackCloses = ArrayUtils.contains(after, CLOSES);
      }
      stacks[element] = after.length == 0 ? null : after;
      setFactor(element, product);
      boolean closes = walls.get(element) || stackCloses;
      if (closed.get(element) != closes) {
        closed.set(element, closes);
        note(element, !closes);
      }
    }
  }

  /** The elements that changed since the last call, sorted. */
  int[] takeChanged() {
    return take(changed);
  }

  /** Those that opened or got cheaper since the last call, sorted. */
  int[] takeEased() {
    return take(eased);
  }

  private void setFactor(int element, int factor) {
    int before = factor(element);
    if (before != factor) {
      factors = writable(factors);
      factors[element] = factor;
      if (!walls.get(element)) {
        census.add(before, -1);
        census.add(factor, 1);
        note(element, factor < before);
      }
    }
  }

  private void note(int element, boolean easier) {
    changed.add(element);
    if (easier) {
      eased.add(element);
    }
  }

  private static int stacked(int ground, int[] stack) {
    int[] factors = stack.length == 0 ? stack : ArrayUtils.removeAllOccurrences(stack, CLOSES);
    return factors.length == 0 ? ground : Factors.product(ground, factors);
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
