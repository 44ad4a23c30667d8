package dev.wayfield.engine.limits;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.map.Profiles;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * A limit on the input that an operator can set, up to the highest value that the code supports.
 */
public enum Limit {
  GRID_CELLS(25_000_000, 8192 * 8192),
  GRAPH_NODES(6_000_000, 10_000_000),
  GRAPH_EDGES(6_000_000, 10_000_000),
  MESH_POLYGONS(500_000),
  WALKABLE_CORNERS(50_000),
  ALL_MAPS_BYTES(5L << 30, 1L << 40),

  CHANGE_BYTES(65_536, 512 << 20, 1 << 30),
  EDITS(100_000, 10_000_000),
  EDITED_PLACES(50_000_000, Integer.MAX_VALUE),
  OVERLAYS(100_000, 10_000_000),
  OVERLAY_DEPTH(1_000, 100_000),
  PROFILES(256, Profiles.MAX_COUNT),
  PARTS(10_000, 100_000),
  UNFINISHED_CHANGES(100, 10_000),
  UNFINISHED_BYTES(256 << 20, 1 << 30),
  PART_WAIT_SECONDS(600, 86_400),
  NAME_LENGTH(Limits.MAX_NAME_LENGTH),
  REQUEST_BYTES(Limits.MAX_PAYLOAD_BYTES),
  /** The lowest value still leaves room for an answer with no path, such as {@code FAILED}. */
  ANSWER_BYTES(65_536, 1_000_000, 1_000_000),
  VIA(0, 100, 10_000),
  QUERY_PLACES(10_000, 100_000),
  /** With more, an answer would not fit in a record. */
  MATRIX_ENTRIES(100_000),
  OPEN_QUERY_BYTES(1L << 40),
  WAITING_REQUESTS(0, 100_000, 10_000_000),
  OPEN_REQUEST_BYTES(1L << 40),
  AGENTS(250_000, 100_000_000);

  private static final int BYTES_PER_AGENT = 600;

  final long lowest;
  final long byDefault;
  final long highest;

  Limit(long highest) {
    this(highest, highest);
  }

  Limit(long byDefault, long highest) {
    this(1, byDefault, highest);
  }

  Limit(long lowest, long byDefault, long highest) {
    this.lowest = lowest;
    this.byDefault = byDefault;
    this.highest = highest;
  }

  /** Its name in settings, such as {@code grid-cells}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * The highest value that suits a heap. Tables take a third of the heap. The limits' shares add up
   * to more than the other two thirds, since each assumes its worst case.
   */
  OptionalLong mostFor(long heapBytes, Partitioning partitioning) {
    long perPlanner = heapBytes / partitioning.count();
    // A map's price covers the keeper and four planners.
    int mapCopies = 1 + (partitioning.byMap() ? 4 : Math.max(4, partitioning.count()));
    return switch (this) {
      case ALL_MAPS_BYTES -> OptionalLong.of(heapBytes / 12 * 5 / mapCopies * 5);
      case CHANGE_BYTES -> OptionalLong.of(heapBytes / 32);
      case UNFINISHED_BYTES -> OptionalLong.of(heapBytes / 16);
      case EDITED_PLACES -> OptionalLong.of(heapBytes / 16 / Integer.BYTES);
      case OPEN_REQUEST_BYTES -> OptionalLong.of(perPlanner / 4);
      case OPEN_QUERY_BYTES -> OptionalLong.of(perPlanner / 16);
      case AGENTS -> OptionalLong.of(perPlanner / 6 / BYTES_PER_AGENT);
      default -> OptionalLong.empty();
    };
  }

  /**
   * The message of a refusal: what was found, the limit in force, and the setting that changes it.
   */
  public String refusal(String found, long value) {
    boolean followsHeap = mostFor(0, Partitioning.SINGLE).isPresent();
    return "%s; the limit is %s (--limit %s)%s"
        .formatted(found, value, label(), followsHeap ? "; its default follows -Xmx" : "");
  }
}
