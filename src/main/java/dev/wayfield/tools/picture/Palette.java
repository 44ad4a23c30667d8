package dev.wayfield.tools.picture;

import java.awt.Color;

/**
 * The colours. They differ in lightness or from blue to yellow, so that most colour-blind readers
 * can tell them apart.
 */
final class Palette {
  static final Color PAPER = Color.WHITE;
  static final Color INK = new Color(0x22272e);
  static final Color FLOOR = new Color(0xf5f3ee);
  static final Color WALL = new Color(0x4a515c);
  static final Color ROAD = new Color(0xa3a9b1);
  static final Color FOR_OTHERS = new Color(0xdfe2e6);
  static final Color CLOSED = new Color(0xcc79a7);
  static final Color SLOW = new Color(0xe0a526);
  static final Color FAST = new Color(0x8fd3bd);
  static final Color GOAL = new Color(0x009e73);
  static final Color EXPLORED = new Color(0x56b4e9);
  static final Color ZONE = new Color(0x7d62c0);
  static final Color LINK = new Color(0x0072b2);
  static final Color ROUTE = new Color(0xd55e00);

  private static final Color[] NEAR_TO_FAR = {
    new Color(0xf2d95c), new Color(0x8fcf9f), new Color(0x4fb0c6), new Color(0x3b6fb6)
  };

  private Palette() {}

  /** The colour of a distance, from 0 for the nearest to 1 for the farthest. */
  static Color heat(double share) {
    double position = share * (NEAR_TO_FAR.length - 1);
    int below = Math.min((int) position, NEAR_TO_FAR.length - 2);
    return mix(NEAR_TO_FAR[below], NEAR_TO_FAR[below + 1], position - below);
  }

  static Color mix(Color from, Color to, double share) {
    return new Color(
        between(from.getRed(), to.getRed(), share),
        between(from.getGreen(), to.getGreen(), share),
        between(from.getBlue(), to.getBlue(), share));
  }

  private static int between(int from, int to, double share) {
    return (int) Math.round(from + (to - from) * share);
  }
}
