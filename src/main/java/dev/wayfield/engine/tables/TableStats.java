package dev.wayfield.engine.tables;

/**
 * Counts of what a table cache did. They are for metrics: they are not stored, and decide nothing.
 */
public record TableStats(long builds, long repairs, long hits, long misses, long evictions) {
  public static final TableStats NONE = new TableStats(0, 0, 0, 0, 0);

  public TableStats plus(TableStats other) {
    return new TableStats(
        builds + other.builds,
        repairs + other.repairs,
        hits + other.hits,
        misses + other.misses,
        evictions + other.evictions);
  }
}
