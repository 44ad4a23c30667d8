package dev.wayfield.map;

import java.util.SortedSet;

/** What one change did to a live map. Its arrays are sorted, and not to be changed. */
public final class Delta {
  private final int[] changed;
  private final int[] eased;
  private final int[] pages;
  private final SortedSet<String> names;

  Delta(int[] changed, int[] eased, int[] pages, SortedSet<String> names) {
    this.changed = changed;
    this.eased = eased;
    this.pages = pages;
    this.names = names;
  }

  /** The elements that opened, closed or got another factor. */
  public int[] changed() {
    return changed;
  }

  /** Those of them that opened or got cheaper. */
  public int[] eased() {
    return eased;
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
