package dev.wayfield.map.graph;

/**
 * How far overlays raise the speeds of a graph. Estimates of times are scaled down by it.
 *
 * @param speed the highest to which they raise an edge, or 0
 * @param ratio no edge is more than this many times as quick as it was defined
 */
public record PeakSpeed(double speed, double ratio) {
  public static final PeakSpeed NONE = new PeakSpeed(0, 1);

  public PeakSpeed max(PeakSpeed other) {
    return new PeakSpeed(Math.max(speed, other.speed), Math.max(ratio, other.ratio));
  }
}
