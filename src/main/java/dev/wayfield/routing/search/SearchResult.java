package dev.wayfield.routing.search;

/** What a search found, and how many nodes it expanded. */
public sealed interface SearchResult {
  long expanded();

  /** The states from a start to a goal, both included. No state comes twice. */
  @SuppressWarnings("ArrayRecordComponent") // Paths are long, and results are never compared.
  record Found(int[] path, long expanded) implements SearchResult {}

  record Unreachable(long expanded) implements SearchResult {}
}
