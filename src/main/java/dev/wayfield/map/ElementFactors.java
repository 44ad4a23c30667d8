package dev.wayfield.map;

/** The cost factors that apply to a map's elements. */
public interface ElementFactors {
  /** An element's factor, in hundredths. */
  int factor(int element);
}
