package dev.wayfield.map;

/** Speeds, in the map's unit of length a second. */
public final class Speeds {
  /** Stands for a speed that is not known. */
  public static final double UNKNOWN = 0;

  /** The range of {@link #isInRange}, for messages. */
  public static final String RANGE = "from 0.000001 to 1,000,000";

  private Speeds() {}

  public static boolean isInRange(double speed) {
    return speed >= 1e-6 && speed <= 1e6;
  }
}
