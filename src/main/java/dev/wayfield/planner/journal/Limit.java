package dev.wayfield.planner.journal;

import java.util.Locale;

/** A bound on the input that an operator can set. The highest values are what the code can hold. */
public enum Limit {
  GRID_CELLS(25_000_000, 8192 * 8192),
  GRAPH_NODES(6_000_000, 10_000_000),
  GRAPH_EDGES(6_000_000, 10_000_000),
  MESH_POLYGONS(500_000),
  WALKABLE_CORNERS(50_000),
  ALL_MAPS_BYTES(5L << 30, 1L << 40),
  /** At its lowest, an expiry still fits. */
  CHANGE_BYTES(65_536, 512 << 20, 1 << 30),
  EDITS(100_000, 10_000_000),
  EDITED_PLACES(50_000_000, Integer.MAX_VALUE),
  OVERLAYS(100_000, 10_000_000),
  OVERLAY_DEPTH(1_000, 100_000),
  PARTS(10_000, 100_000),
  UNFINISHED_CHANGES(100, 10_000),
  UNFINISHED_BYTES(256 << 20, 1 << 30),
  PART_WAIT_SECONDS(600, 86_400),
  NAME_LENGTH(Limits.MAX_NAME_LENGTH),
  REQUEST_BYTES(Limits.MAX_PAYLOAD_BYTES),
  /** At its lowest, an answer with no path still fits, so {@code FAILED} can be said. */
  ANSWER_BYTES(65_536, 1_000_000, 1_000_000),
  VIA(0, 100, 10_000),
  WAITING_REQUESTS(0, 100_000, 10_000_000),
  AGENTS(250_000, 100_000_000);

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

  /** Words a refusal: what was found, the limit in force, and the setting that moves it. */
  public String refusal(String found, long value) {
    return "%s; the limit is %s (--limit %s)".formatted(found, value, label());
  }
}
