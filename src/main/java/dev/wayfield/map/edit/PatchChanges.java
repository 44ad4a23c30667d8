package dev.wayfield.map.edit;

import dev.wayfield.map.IntSets;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The polygons of a mesh whose patches one change has altered. */
final class PatchChanges {
  private final IntSet changed = new IntOpenHashSet();
  private final IntSet mayImprove = new IntOpenHashSet();
  private final IntSet written = new IntOpenHashSet();
  private final IntSet recut = new IntOpenHashSet();

  /** It must be cut again, though no route's cost changes. */
  void recut(int polygon) {
    recut.add(polygon);
  }

  /** Some of its ground has opened, closed or got another factor. */
  void change(int polygon) {
    changed.add(polygon);
  }

  /** If it has changed, then some of it may have opened or got cheaper. */
  void mayImprove(int polygon) {
    mayImprove.add(polygon);
  }

  /** Its permanent patches have changed. */
  void write(int polygon) {
    changed.add(polygon);
    written.add(polygon);
  }

  /** Adds these changes to those of whole polygons. */
  MapDelta addTo(MapDelta whole) {
    return new MapDelta(
        union(whole.changed(), changed.intStream()),
        union(whole.improved(), changed.intStream().filter(mayImprove::contains)),
        union(whole.pages(), written.intStream().map(polygon -> ~polygon)),
        whole.names());
  }

  /** The polygons that must be cut again. */
  int[] toRecut(MapDelta all) {
    return union(all.changed(), recut.intStream());
  }

  private static int[] union(int[] set, IntStream more) {
    return IntSets.sortedDistinct(IntArrayList.toList(IntStream.concat(Arrays.stream(set), more)));
  }
}
