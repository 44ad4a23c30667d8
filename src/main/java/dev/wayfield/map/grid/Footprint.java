package dev.wayfield.map.grid;

import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import java.util.BitSet;

/**
 * The cells around an agent that must be open for it to fit.
 *
 * <p>From a cell's centre, the nearest point of the cell {@code d} columns away is {@code 2d - 1}
 * half cells off, or 0 in its own column. So squared distances in half cells are whole numbers. A
 * profile's size is the largest of them that is within the radius, so all radii that cover the same
 * cells share it. Where floors differ in resolution, it is in halves of their common unit.
 */
public final class Footprint {
  private static final int MAX_RADIUS_CELLS = 100;

  /** For each row away from the centre, how many columns the footprint reaches to either side. */
  private final int[] halfWidths;

  /** On a floor of this {@linkplain GridFloor#scale scale}. */
  public Footprint(Profile profile, int scale) {
    halfWidths = new int[reach(profile, scale) + 1];
    for (int rows = 0; rows < halfWidths.length; rows++) {
      halfWidths[rows] = reach(inHalfCells(profile, scale) - squaredGap(rows));
    }
  }

  static Profile profile(double radiusInCells, int scale) {
    if (radiusInCells > MAX_RADIUS_CELLS) {
      throw new MapException("radius is over the limit of " + MAX_RADIUS_CELLS + " cells");
    }
    int nearer = (int) Math.ceil(4 * radiusInCells * radiusInCells * (1 - Layout.TIE)) - 1;
    int farthest = 0;
    for (int rows = 0; squaredGap(rows) <= nearer; rows++) {
      int columns = reach(nearer - squaredGap(rows));
      farthest = Math.max(farthest, squaredGap(rows) + squaredGap(columns));
    }
    return new Profile(farthest * scale * scale);
  }

  /** How many cells the footprint reaches along its own row. */
  static int reach(Profile profile, int scale) {
    return reach(inHalfCells(profile, scale));
  }

  private static int inHalfCells(Profile profile, int scale) {
    return profile.size() / (scale * scale);
  }

  private static int reach(int squaredDistance) {
    return ((int) Math.sqrt(squaredDistance) + 1) / 2;
  }

  public boolean fits(int node, BitSet closed, int stride) {
    if (halfWidths.length == 1) {
      return !closed.get(node);
    }
    // Rows go outwards from the centre, so the border is met before any index can leave the grid.
    for (int rows = 0; rows < halfWidths.length; rows++) {
      if (!isClear(node - rows * stride, halfWidths[rows], closed)
          || !isClear(node + rows * stride, halfWidths[rows], closed)) {
        return false;
      }
    }
    return true;
  }

  /** All the cells that it {@link #fits}. Its work grows with the runs of closed cells. */
  public BitSet allFitting(BitSet closed, int stride, int cellCount) {
    var fitting = new BitSet(cellCount);
    fitting.set(0, cellCount);
    for (int first = closed.nextSetBit(0), end; first >= 0; first = closed.nextSetBit(end)) {
      end = closed.nextClearBit(first);
      for (int rows = 1 - halfWidths.length; rows < halfWidths.length; rows++) {
        int halfWidth = halfWidths[Math.abs(rows)];
        fitting.clear(
            Math.max(0, first + rows * stride - halfWidth),
            Math.max(0, end + rows * stride + halfWidth));
      }
    }
    return fitting;
  }

  private static boolean isClear(int middle, int halfWidth, BitSet closed) {
    return closed.nextSetBit(Math.max(0, middle - halfWidth)) > middle + halfWidth;
  }

  private static int squaredGap(int cellsAway) {
    return cellsAway == 0 ? 0 : (2 * cellsAway - 1) * (2 * cellsAway - 1);
  }
}
