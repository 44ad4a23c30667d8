package dev.wayfield.map.edit;

import java.util.SortedSet;

/** What one change did to a live map. Its arrays are sorted, and not to be changed. */
public final class MapDelta {
  private final int[] changed;
  private final int[] improved;
  private final int[] pages;
  private final SortedSet<String> names;
  private final boolean keepsCosts;

  MapDelta(int[] changed, int[] improved, int[] pages, SortedSet<String> names) {
    this(changed, improved, pages, names, false);
  }

  MapDelta(
      int[] changed, int[] improved, int[] pages, SortedSet<String> names, boolean keepsCosts) {
    this.keepsCosts = keepsCosts;
    this.changed = changed;
    this.improved = improved;
    this.pages = pages;
    this.names = names;
  }

  /** Whether the change did nothing to this map. */
  public boolean isEmpty() {
    return changed.length == 0 && names.isEmpty();
  }

  /** Whether the {@link #changed} elements have only got other speeds. */
  public boolean keepsCosts() {
    return keepsCosts;
  }

  /** The elements that opened, closed or got another factor or speed. */
  public int[] changed() {
    return changed;
  }

  /** Those of them that opened or got cheaper. */
  public int[] improved() {
    return improved;
  }

  /** The {@linkplain LiveMap#page pages} that permanent edits wrote to. */
  public int[] pages() {
    return pages;
  }

  /** The overlays and goals that were added, replaced or lifted. */
  public SortedSet<String> names() {
    return names;
  }
}
