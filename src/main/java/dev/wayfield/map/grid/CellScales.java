package dev.wayfield.map.grid;

import dev.wayfield.events.Grid;
import dev.wayfield.map.MapException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The sides of the cells of all floors, as whole multiples of one length. Weights are whole
 * numbers, so steps on floors of different resolutions can be added only in such a unit.
 */
final class CellScales {
  /** The square of this, times that of the largest radius in half cells, fits in a profile's id. */
  private static final int MAX_FINEST_SCALE = 200;

  /** This times the highest factor fits in an int. */
  private static final int MAX_SCALE = 1000;

  /** Allows for a resolution that was once a float, as those of ROS maps often were. */
  private static final double ROUNDING = 1e-7;

  private final double[] resolutions;
  private final double unitLength;

  CellScales(List<Grid> grids) {
    resolutions = grids.stream().mapToDouble(CellScales::resolution).toArray();
    double finest = Arrays.stream(resolutions).min().orElseThrow();
    unitLength =
        IntStream.rangeClosed(1, MAX_FINEST_SCALE)
            .mapToDouble(parts -> finest / parts)
            .filter(unit -> Arrays.stream(resolutions).allMatch(side -> divides(unit, side)))
            .findFirst()
            .orElseThrow(this::noCommonUnit);
  }

  double unitLength() {
    return unitLength;
  }

  int scale(int floor) {
    return (int) Math.round(resolutions[floor] / unitLength);
  }

  private static double resolution(Grid grid) {
    double resolution = grid.getFrame() == null ? 1 : grid.getFrame().getResolution();
    if (!(resolution >= 1e-9 && resolution <= 1e9)) {
      throw new MapException("resolution " + resolution + " is outside 1e-9 to 1e9");
    }
    return resolution;
  }

  private static boolean divides(double unit, double side) {
    double scale = Math.rint(side / unit);
    return scale <= MAX_SCALE && Math.abs(scale * unit - side) <= ROUNDING * side;
  }

  private MapException noCommonUnit() {
    return new MapException(
        "the floors' resolutions %s must be whole multiples of one length: the finest at most %s times it, and the coarsest at most %s times"
            .formatted(
                Arrays.toString(Arrays.stream(resolutions).distinct().sorted().toArray()),
                MAX_FINEST_SCALE,
                MAX_SCALE));
  }
}
