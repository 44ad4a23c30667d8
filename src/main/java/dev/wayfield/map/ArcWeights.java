package dev.wayfield.map;

/** One way to weigh the arcs of a layout: by their costs, or by the time that they take. */
public interface ArcWeights {
  /**
   * An arc's weight at these factors. It is positive. Unless an overlay has raised its speed, it is
   * at least {@link #leastWeight} times the lowest factor.
   */
  long weight(int arc, ElementFactors factors);

  /** An arc's least weight for each hundredth of its factor. It may be 0. */
  long leastWeight(int arc);

  /** No arc's {@link #leastWeight} is less than this times its {@link Layout#straightLine}. */
  double leastWeightPerLength();
}
