package dev.wayfield.map.grid;

import dev.wayfield.events.Moves;
import dev.wayfield.map.MapException;
import dev.wayfield.map.OneWay;

/**
 * One rule for moving on a grid. Directions 0 to 3 are east, south, west and north; direction
 * {@code 4 + d} is the diagonal between {@code d} and the next. A set of directions is a bit mask.
 */
public final class GridMoves {
  /** The weight of a straight step at a factor of one hundredth. */
  public static final int STRAIGHT = 985;

  /** 1393 / 985 is the square root of two to 3e-7. */
  public static final int DIAGONAL = 1393;

  private static final int[] DX = {1, 0, -1, 0, 1, -1, -1, 1};
  private static final int[] DY = {0, 1, 0, -1, 1, 1, -1, -1};
  private static final int[] DIRECTION_BY_SIGNS = {6, 3, 7, 2, -1, 0, 5, 1, 4};

  private static final GridMoves OCTILE = new GridMoves(Moves.OCTILE);
  private static final GridMoves CUT_CORNERS = new GridMoves(Moves.CUT_CORNERS);
  private static final GridMoves FOUR = new GridMoves(Moves.FOUR);

  private final Moves rule;
  private final byte[] exitsByOpenNeighbours = new byte[256];
  private final byte[] onwardByArrivalAndExits = new byte[8 * 256];
  private final byte[] turnsByExits = new byte[256];

  private GridMoves(Moves rule) {
    this.rule = rule;
    for (int mask = 0; mask < 256; mask++) {
      exitsByOpenNeighbours[mask] = (byte) findExits(mask);
      for (int arrival = 0; arrival < 8; arrival++) {
        int onward = natural(arrival) | forced(arrival, mask);
        onwardByArrivalAndExits[arrival << 8 | mask] = (byte) (onward & steps(mask));
        if ((onward & steps(mask) & ~natural(arrival)) != 0) {
          turnsByExits[mask] |= (byte) (1 << arrival);
        }
      }
    }
  }

  static GridMoves of(Moves rule) {
    return switch (rule) {
      case OCTILE -> OCTILE;
      case CUT_CORNERS -> CUT_CORNERS;
      case FOUR -> FOUR;
      case OTHER -> throw new MapException("moves must be OCTILE, CUT_CORNERS or FOUR");
    };
  }

  public static int dx(int direction) {
    return DX[direction];
  }

  public static int dy(int direction) {
    return DY[direction];
  }

  /** The direction whose step has the signs of these; -1 if both are 0. */
  public static int direction(int dx, int dy) {
    return DIRECTION_BY_SIGNS[3 * Integer.signum(dy) + Integer.signum(dx) + 4];
  }

  /** A direction's angle from east, growing toward higher rows. */
  public static int degrees(int direction) {
    return direction < 4 ? 90 * direction : 90 * (direction - 4) + 45;
  }

  public static int opposite(int direction) {
    return direction ^ 2;
  }

  /** The set of the opposites of some directions. */
  public static int opposites(int directions) {
    return (directions & 0x33) << 2 | (directions & 0xCC) >> 2;
  }

  /** The set of some directions with north and south swapped. */
  public static int upsideDown(int directions) {
    int diagonals = Integer.reverse(directions & 0xF0) >>> 20;
    return (directions & 0x05) | opposites(directions & 0x0A) | diagonals;
  }

  /** The directions that a one-way area bars, where y counts rows. */
  public static int against(OneWay oneWay) {
    int barred = 0;
    for (int direction = 0; direction < 8; direction++) {
      barred |= oneWay.bars(DX[direction], DY[direction]) ? 1 << direction : 0;
    }
    return barred;
  }

  public static int weight(int direction) {
    return direction < 4 ? STRAIGHT : DIAGONAL;
  }

  /** Whichever of the two rules allows all the steps of the other. */
  GridMoves orFreer(GridMoves other) {
    return rule == Moves.FOUR || other.rule == Moves.CUT_CORNERS ? other : this;
  }

  public Moves rule() {
    return rule;
  }

  public boolean hasDiagonals() {
    return rule != Moves.FOUR;
  }

  /**
   * A cell's exits, given which neighbours are open. A rule with no diagonals still lists the free
   * ones, because {@link #onward} needs them; {@link #steps} drops them.
   */
  public int exits(int openNeighbours) {
    return exitsByOpenNeighbours[openNeighbours] & 0xFF;
  }

  /** The steps that may be taken from a cell with these exits. */
  public int steps(int exits) {
    return exits & (rule == Moves.FOUR ? 0x0F : 0xFF);
  }

  /**
   * On a uniform grid, the only steps worth taking after arriving by {@code arrival}. Any other
   * neighbour is reached as cheaply from the previous cell, by a route that takes its diagonal step
   * first, or its vertical step if there are no diagonals. So one cheapest route to every cell
   * remains.
   */
  public int onward(int arrival, int exits) {
    return onwardByArrivalAndExits[arrival << 8 | (exits & 0xFF)] & 0xFF;
  }

  /** All of {@link #onward}, by {@code arrival << 8 | exits}. Not to be changed. */
  public byte[] allOnward() {
    return onwardByArrivalAndExits;
  }

  /** Whether {@link #onward} has a step that is not {@linkplain #natural natural}. */
  public boolean forcesTurn(int arrival, int exits) {
    return (forcedTurns(exits) >> arrival & 1) != 0;
  }

  /** All the arrival directions for which {@link #forcesTurn} holds. */
  public int forcedTurns(int exits) {
    return turnsByExits[exits & 0xFF] & 0xFF;
  }

  /** The steps that {@link #onward} gives away from walls: the natural neighbours. */
  public int natural(int arrival) {
    if (arrival >= 4) {
      return 1 << arrival | straight(arrival) | straight(arrival + 1);
    }
    boolean fansOut = rule == Moves.FOUR && DY[arrival] != 0;
    return 1 << arrival | (fansOut ? straight(arrival + 1) | straight(arrival + 3) : 0);
  }

  /** The weight of the cheapest route across open ground, at a factor of one hundredth. */
  public long openGroundWeight(int columns, int rows) {
    long diagonals = hasDiagonals() ? Math.min(columns, rows) : 0;
    return (columns + rows - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL;
  }

  private int findExits(int open) {
    int exits = open & 0x0F;
    for (int side = 0; side < 4; side++) {
      int openSides = Integer.bitCount(open & (straight(side) | straight(side + 1)));
      if (openSides >= (rule == Moves.CUT_CORNERS ? 1 : 2)) {
        exits |= open & diagonal(side);
      }
    }
    return exits;
  }

  /**
   * The forced neighbours: steps that are needed because a wall blocks the route that avoids this
   * cell.
   */
  private int forced(int d, int exits) {
    if (rule != Moves.CUT_CORNERS) {
      return d >= 4
          ? 0
          : unless(exits, diagonal(d + 1), straight(d + 1) | diagonal(d))
              | unless(exits, diagonal(d + 2), straight(d + 3) | diagonal(d + 3));
    }
    return d >= 4
        ? unless(exits, straight(d + 2), diagonal(d + 1))
            | unless(exits, straight(d + 3), diagonal(d + 3))
        : unless(exits, straight(d + 1), diagonal(d))
            | unless(exits, straight(d + 3), diagonal(d + 3));
  }

  private static int unless(int exits, int wayRound, int steps) {
    return (exits & wayRound) == 0 ? steps : 0;
  }

  private static int straight(int side) {
    return 1 << (side & 3);
  }

  private static int diagonal(int side) {
    return 16 << (side & 3);
  }
}
