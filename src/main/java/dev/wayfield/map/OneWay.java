package dev.wayfield.map;

/**
 * The direction of a one-way area. Angles are whole millionths of a degree, so that a step at right
 * angles to it is never barred by a rounding error.
 *
 * @param angle from 0 up to a full turn
 */
public record OneWay(int angle) {
  private static final int PER_DEGREE = 1_000_000;
  private static final int QUARTER_TURN = 90 * PER_DEGREE;

  public static OneWay of(double heading) {
    return new OneWay(Math.floorMod(Math.round(heading % 360 * PER_DEGREE), 4 * QUARTER_TURN));
  }

  public double radians() {
    return StrictMath.toRadians((double) angle / PER_DEGREE);
  }

  /** Whether a move by this much, along the axes of headings 0 and 90, is over 90 degrees off. */
  public boolean bars(double alongZero, double alongNinety) {
    return bars(Headings.of(alongZero, alongNinety));
  }

  /** The same for a move with this heading. One with {@linkplain Headings#ANY none} is free. */
  public boolean bars(double heading) {
    if (Double.isNaN(heading)) {
      return false;
    }
    int move = of(heading).angle;
    int off = Math.abs(move - angle);
    return off > QUARTER_TURN && off < 3 * QUARTER_TURN;
  }
}
