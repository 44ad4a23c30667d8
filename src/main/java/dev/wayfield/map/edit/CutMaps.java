package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Op;
import dev.wayfield.map.Profile;
import dev.wayfield.map.mesh.CutMesh;
import dev.wayfield.map.mesh.CutPolygon;
import dev.wayfield.map.mesh.Margin;
import dev.wayfield.map.mesh.MarginFinder;
import dev.wayfield.map.mesh.MeshCover;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.PolygonCutter;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.NetworkBudget;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes and keeps the {@link CutMap}s of one mesh. Each is a function of the map's present state
 * alone. After an edit, only the polygons round it are cut again.
 */
final class CutMaps {

  /** What a cut map takes for each piece, as measured on game levels. */
  private static final int PIECE_BYTES = 420;

  /**
   * Of the maps that are cut along an avoided area it keeps so many, and beyond two so many bytes.
   */
  private static final int MAX_AVOIDING = 64;

  private static final long MAX_AVOIDING_BYTES = 64L << 20;

  private record Avoiding(double radius, Area area) {}

  /** A map, with the polygons that have changed since it was made. */
  private static final class Entry {
    final CutMap map;
    final BitSet changed = new BitSet();
    boolean isStale;

    /** Null for agents of no size, whose map is never evicted. */
    NetworkBudget.@Nullable Share share;

    Entry(CutMap map) {
      this.map = map;
    }
  }

  private final LiveMap map;
  private final MeshLayout layout;
  private final MeshPatches patches;

  private final NetworkBudget budget;
  private final Map<Double, Entry> byRadius = new HashMap<>();

  /** The least recently used is first. */
  private final Object2ObjectLinkedOpenHashMap<Avoiding, CutMap> avoiding =
      new Object2ObjectLinkedOpenHashMap<>();

  CutMaps(LiveMap map, MeshLayout layout, MeshPatches patches, NetworkBudget budget) {
    this.budget = budget;
    this.map = map;
    this.layout = layout;
    this.patches = patches;
  }

  /** See {@link LiveMap#cutFor}. */
  LiveMap get(Profile profile, @Nullable Area avoid) {
    double radius = layout.radius(profile);
    boolean isWhole = radius == 0 && patches.isEmpty();
    if (avoid == null) {
      return isWhole ? map : shared(radius);
    }
    CutMap known = avoiding.getAndMoveToLast(new Avoiding(radius, avoid));
    if (known != null) {
      return known;
    }
    MeshCover cover = layout.cover(avoid, Op.BLOCK, false);
    return isWhole && cover.patches().isEmpty() ? map : avoiding(radius, avoid, cover);
  }

  /** Notes a change that altered these polygons, or else some overlay or goal. */
  void onChange(int[] polygons) {
    avoiding.clear();
    for (Entry entry : byRadius.values()) {
      entry.isStale = true;
      Arrays.stream(polygons).forEach(entry.changed::set);
    }
  }

  /** Drops every map, and gives its share of the budget back. */
  void clear() {
    byRadius.values().forEach(this::release);
    byRadius.clear();
    avoiding.clear();
  }

  private CutMap shared(double radius) {
    Entry entry = byRadius.get(radius);
    if (entry == null || entry.isStale) {
      entry = renew(radius, entry);
    }
    if (entry.share != null) {
      budget.use(entry.share);
    }
    return entry.map;
  }

  private Entry renew(double radius, @Nullable Entry old) {
    int[] changed;
    if (old != null) {
      changed = old.changed.stream().toArray();
    } else {
      changed = radius == 0 ? patches.polygons() : IntStream.range(0, layout.nodeCount()).toArray();
    }
    CutMap before = old == null ? null : old.map;
    CutMap fresh =
        radius == 0
            ? forPoints(before, changed, MeshCover.NOTHING)
            : forDiscs(before, changed, MeshCover.NOTHING, shared(0), radius);
    var entry = new Entry(fresh);
    if (old != null) {
      release(old);
    }
    if (radius > 0) {
      entry.share = budget.add(fresh.network(), bytes(fresh), () -> byRadius.remove(radius));
    }
    byRadius.put(radius, entry);
    return entry;
  }

  private void release(Entry entry) {
    if (entry.share != null) {
      budget.remove(entry.share);
    }
  }

  private CutMap avoiding(double radius, Area area, MeshCover cover) {
    CutMap fresh = forPoints(shared(0), cover.polygons(), cover);
    if (radius > 0) {
      fresh = forDiscs(shared(radius), cover.polygons(), cover, fresh, radius);
    }
    avoiding.putAndMoveToLast(new Avoiding(radius, area), fresh);
    long bytes = avoiding.values().stream().mapToLong(CutMaps::bytes).sum();
    while (avoiding.size() > MAX_AVOIDING || (avoiding.size() > 2 && bytes > MAX_AVOIDING_BYTES)) {
      bytes -= bytes(avoiding.removeFirst());
    }
    return fresh;
  }

  private CutMap forPoints(@Nullable CutMap before, int[] changed, MeshCover avoid) {
    return recut(
        before,
        changed,
        avoid,
        polygon -> isPatched(polygon, avoid) ? cutter(polygon, avoid).finish() : null);
  }

  /** {@code points} is the same map for agents of no size, which has the obstacles' borders. */
  private CutMap forDiscs(
      @Nullable CutMap before, int[] changed, MeshCover avoid, CutMap points, double radius) {
    // A new cut can also move the corners of a neighbour's pieces, by a rounding error.
    int[] polygons = layout.polygonsWithin(layout.polygonsWithin(changed, 0), radius);
    Int2ObjectMap<List<Margin>> margins =
        MarginFinder.find(points.layout(), points::obstacleAt, radius, polygons);
    return recut(
        before,
        polygons,
        avoid,
        polygon -> {
          List<Margin> here = margins.remove(polygon);
          if (here.isEmpty() && !isPatched(polygon, avoid)) {
            return null;
          }
          PolygonCutter cutter = cutter(polygon, avoid);
          cutter.addMargins(here);
          return cutter.finish();
        });
  }

  private CutMap recut(
      @Nullable CutMap before,
      int[] polygons,
      MeshCover avoid,
      IntFunction<@Nullable CutPolygon> cutOf) {
    CutMesh cuts = (before == null ? layout.cuts() : before.cuts()).with(polygons, cutOf);

    return new CutMap(
        map,
        before != null && cuts.equals(before.cuts()) ? before.layout() : layout.cut(cuts),
        cuts,
        avoid);
  }

  private boolean isPatched(int polygon, MeshCover avoid) {
    return patches.liesOn(polygon) || !avoid.patchesOn(polygon).isEmpty();
  }

  private PolygonCutter cutter(int polygon, MeshCover avoid) {
    return patches.cut(polygon, CutMap.AVOID, avoid.patchesOn(polygon));
  }

  private static long bytes(CutMap cut) {
    return Network.FIXED_BYTES + (long) PIECE_BYTES * cut.layout().nodeCount();
  }
}
