package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Factors;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.MapException;
import dev.wayfield.map.mesh.CutPolygon;
import dev.wayfield.map.mesh.Ground;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Patch;
import dev.wayfield.map.mesh.PolygonCutter;
import dev.wayfield.map.network.ElementStates;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The edits that take only parts of a mesh's polygons. What takes a whole polygon is in the map's
 * {@link ElementStates}, as on any other map. Together they decide how each polygon is cut.
 */
final class MeshPatches {
  /** An edit re-cuts each polygon that it touches, so this bounds its time. */
  private static final int MAX_PIECES = 50_000;

  /** Too few sides to make that many pieces, even if each crosses all others. */
  private static final int ALWAYS_FITTING_CORNERS = 300;

  private final MeshLayout layout;
  private final ElementStates states;
  private final Int2ObjectSortedMap<PermanentPatches> permanent = new Int2ObjectRBTreeMap<>();
  private final Int2ObjectMap<SortedMap<String, List<Patch>>> named = new Int2ObjectOpenHashMap<>();
  private long permanentCorners;

  /** What the polygons that the present change has written to had before it. */
  private final Int2ObjectSortedMap<PermanentPatches> beforeChange = new Int2ObjectRBTreeMap<>();

  MeshPatches(MeshLayout layout, ElementStates states) {
    this.layout = layout;
    this.states = states;
  }

  boolean isEmpty() {
    return permanent.isEmpty() && named.isEmpty();
  }

  /** The polygons that have any patch, sorted. */
  int[] polygons() {
    var all = new IntArrayList(permanent.keySet());
    all.addAll(named.keySet());
    return IntSets.sortedDistinct(all);
  }

  long permanentCorners() {
    return permanentCorners;
  }

  /** Refuses edits that would cut a polygon into too many pieces. It changes nothing. */
  void check(List<ResolvedEdit> edits) {
    Int2ObjectSortedMap<List<Patch>> added = new Int2ObjectRBTreeMap<>();
    Set<String> replaced = new HashSet<>();
    for (ResolvedEdit edit : edits) {
      edit.cover()
          .patches()
          .forEach(
              (polygon, patches) ->
                  added
                      .computeIfAbsent(polygon, (int unused) -> new ArrayList<>())
                      .addAll(patches));
      if (edit.name() != null && edit.edit().getIfVersion() == 0) {
        replaced.add(edit.name());
      }
    }
    for (var entry : added.int2ObjectEntrySet()) {
      List<Patch> patches = entry.getValue();
      patches.addAll(permanent(entry.getIntKey()).patches());
      named(entry.getIntKey())
          .forEach((name, some) -> patches.addAll(replaced.contains(name) ? List.of() : some));
      checkPieces(entry.getIntKey(), patches);
    }
  }

  private void checkPieces(int polygon, List<Patch> patches) {
    if (patches.stream().mapToLong(patch -> patch.corners().size()).sum()
        > ALWAYS_FITTING_CORNERS) {
      var cutter = new PolygonCutter(layout.mesh(), polygon, wholeGround(polygon));
      cutter.cutAlong(patches, MAX_PIECES);
      if (cutter.pieceCount() > MAX_PIECES) {
        throw new MapException(
            String.format(
                Locale.ROOT,
                "boxes and polygons would cut the mesh polygon at %s into over %,d pieces; define the mesh with smaller polygons, as maxPolygonSize does",
                layout.mesh().centre(polygon),
                MAX_PIECES));
      }
    }
  }

  /** Adds a permanent edit. {@link #settle} must follow at the end of its change. */
  void applyPermanent(ResolvedEdit edit, PatchChanges changes) {
    for (int polygon : edit.elements()) {
      List<Patch> patches = edit.cover().patchesOn(polygon);
      if (patches.isEmpty() && !liesOn(polygon)) {
        continue;
      }
      PermanentPatches before = permanent(polygon);
      beforeChange.putIfAbsent(polygon, before);
      if (patches.isEmpty()) {
        setPermanent(polygon, before.coveredBy(edit));
        changes.change(polygon);
      } else {
        setPermanent(polygon, before.with(edit, patches));
      }
      if (edit.op() != Op.BLOCK) {
        changes.mayImprove(polygon);
      }
    }
  }

  /** Replaces the patches of a name. Either edit may be missing. */
  void applyNamed(
      String name, @Nullable ResolvedEdit old, @Nullable ResolvedEdit next, PatchChanges changes) {
    if (old != null) {
      for (int polygon : old.cover().patches().keySet()) {
        SortedMap<String, List<Patch>> here = named.get(polygon);
        if (here != null && here.remove(name) != null && here.isEmpty()) {
          named.remove(polygon);
        }
      }
      report(old, next, old.raisesCosts(), changes);
    }
    if (next != null) {
      for (var entry : next.cover().patches().int2ObjectEntrySet()) {
        if (!entry.getValue().isEmpty()) {
          named
              .computeIfAbsent(entry.getIntKey(), (int unused) -> new TreeMap<>())
              .put(name, entry.getValue());
        }
      }
      report(next, old, !next.raisesCosts(), changes);
    }
  }

  /**
   * Reports where an edit comes or goes, unless the other one is the same there. That includes a
   * whole polygon with patches, whose own state may not show it: a wall can have an open patch.
   */
  private void report(
      ResolvedEdit edit, @Nullable ResolvedEdit other, boolean improves, PatchChanges changes) {
    boolean isRenewed = other != null && other.op() == edit.op() && other.factor() == edit.factor();
    for (int polygon : edit.elements()) {
      List<Patch> patches = edit.cover().patchesOn(polygon);
      boolean isSame =
          isRenewed
              && other != null
              && IntSets.contains(other.elements(), polygon)
              && other.cover().patchesOn(polygon).equals(patches);
      if (isSame || (patches.isEmpty() && !liesOn(polygon))) {
        continue;
      }
      if (edit.op() == Op.GOAL) {
        changes.recut(polygon);
      } else {
        changes.change(polygon);
        if (improves) {
          changes.mayImprove(polygon);
        }
      }
    }
  }

  /** Prunes what the permanent edits of a change have written, and reports it. */
  void settle(PatchChanges changes) {
    for (var entry : beforeChange.int2ObjectEntrySet()) {
      int polygon = entry.getIntKey();
      PermanentPatches pruned =
          permanent(polygon).pruned(layout.mesh(), polygon, wholeGround(polygon));
      setPermanent(polygon, pruned);
      if (!pruned.equals(entry.getValue())) {
        changes.write(polygon);
      }
    }
    beforeChange.clear();
  }

  PermanentPatches permanent(int polygon) {
    return permanent.getOrDefault(polygon, PermanentPatches.NONE);
  }

  void setPermanent(int polygon, PermanentPatches patches) {
    permanentCorners += patches.cornerCount() - permanent(polygon).cornerCount();
    if (patches.layers().isEmpty()) {
      permanent.remove(polygon);
    } else {
      permanent.put(polygon, patches);
    }
  }

  /** Whether any patch lies on a polygon. */
  boolean liesOn(int polygon) {
    return permanent.containsKey(polygon) || named.containsKey(polygon);
  }

  /** A polygon, cut along all its patches, and those of one more overlay. */
  PolygonCutter cut(int polygon, String extraName, List<Patch> extra) {
    SortedMap<String, List<Patch>> overlays = new TreeMap<>(named(polygon));
    overlays.put(extraName, extra);
    return cut(polygon, overlays);
  }

  /** A polygon, cut along its permanent patches and those of some overlays. */
  private PolygonCutter cut(int polygon, SortedMap<String, List<Patch>> overlays) {
    List<Patch> all = new ArrayList<>(permanent(polygon).patches());
    overlays.values().forEach(all::addAll);
    var cutter = new PolygonCutter(layout.mesh(), polygon, wholeGround(polygon));
    cutter.cutAlong(all, Integer.MAX_VALUE);
    permanent(polygon).layers().forEach(layer -> cutter.fill(layer.patch(), layer::applyTo));
    overlays.forEach(
        (name, patches) ->
            patches.forEach(patch -> cutter.fill(patch, ground -> ground.under(name))));
    return cutter;
  }

  /** Edits that would draw the permanent patches again, on a map that has all else. */
  List<Edit> permanentEdits() {
    List<Edit> edits = new ArrayList<>();
    for (int polygon : permanent.keySet()) {
      CutPolygon cut = cut(polygon, Collections.emptySortedMap()).finish();
      Ground whole = wholeGround(polygon);
      for (int piece = 0; piece < cut.pieceCount(); piece++) {
        Ground ground = cut.ground(piece);
        List<Place> corners =
            cut.corners(piece).stream().map(corner -> layout.place(corner.in(polygon))).toList();
        Edit.Builder edit =
            Edit.newBuilder().setArea(Area.newBuilder().setPolygon(corners).build());
        if (ground.isWall() != whole.isWall()) {
          edits.add(edit.setOp(ground.isWall() ? Op.BLOCK : Op.OPEN).build());
        }
        if (ground.factor() != whole.factor()) {
          edits.add(edit.setOp(Op.COST).setFactor((double) ground.factor() / Factors.ONE).build());
        }
      }
    }
    return edits;
  }

  /** The permanent state of a polygon where it has no patch. */
  private Ground wholeGround(int polygon) {
    return Ground.of(states.walls().get(polygon), states.permanentFactor(polygon));
  }

  private SortedMap<String, List<Patch>> named(int polygon) {
    return named.getOrDefault(polygon, Collections.emptySortedMap());
  }
}
