package dev.wayfield.map.mesh;

import dev.wayfield.map.IntSets;
import it.unimi.dsi.fastutil.ints.Int2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The ground that an area takes on a mesh. Its arrays and maps are not to be changed. */
public final class MeshCover {
  public static final MeshCover NOTHING = new Builder().build();

  private final int[] whole;
  private final Int2ObjectSortedMap<List<Patch>> patches;

  private MeshCover(int[] whole, Int2ObjectSortedMap<List<Patch>> patches) {
    this.whole = whole;
    this.patches = patches;
  }

  /** All of some sorted polygons. */
  public static MeshCover ofWhole(int[] polygons) {
    return new MeshCover(polygons, NOTHING.patches);
  }

  /** The polygons that it takes whole, sorted. */
  public int[] whole() {
    return whole;
  }

  /** Its part of each other polygon. That is no patch where a goal is just a point. */
  public Int2ObjectSortedMap<List<Patch>> patches() {
    return patches;
  }

  public List<Patch> patchesOn(int polygon) {
    return patches.getOrDefault(polygon, List.of());
  }

  /** The polygons of which it takes anything, sorted. */
  public int[] polygons() {
    if (patches.isEmpty()) {
      return whole;
    }
    var all = new IntArrayList(whole);
    all.addAll(patches.keySet());
    return IntSets.sortedDistinct(all);
  }

  /** How many corners its patches have. */
  public long cornerCount() {
    return patches.values().stream()
        .flatMap(List::stream)
        .mapToLong(patch -> patch.corners().size())
        .sum();
  }

  static final class Builder {
    private final IntArrayList whole = new IntArrayList();
    private final Int2ObjectSortedMap<List<Patch>> patches = new Int2ObjectRBTreeMap<>();

    void addWhole(int polygon) {
      whole.add(polygon);
    }

    void addPoint(int polygon) {
      patchesOn(polygon);
    }

    void addPatch(int polygon, Patch patch) {
      patchesOn(polygon).add(patch);
    }

    MeshCover build() {
      whole.forEach((int polygon) -> patches.remove(polygon));
      return new MeshCover(IntSets.sortedDistinct(whole), patches);
    }

    private List<Patch> patchesOn(int polygon) {
      return patches.computeIfAbsent(polygon, (int unused) -> new ArrayList<>(1));
    }
  }
}
