package dev.wayfield.map;

/** The cost factors that apply to a map's elements. */
public interface ElementFactors {
  /** An element's factor, in hundredths. */
  int factor(int element);

  /** The speed that overlays give an element; infinite if none sets one. */
  default double overlaidSpeed(int element) {
    return Double.POSITIVE_INFINITY;
  }
}
