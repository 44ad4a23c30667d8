package dev.wayfield.engine.keeper;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.maps.ChangeInspector;
import dev.wayfield.events.Area;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.mesh.MeshLayout;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks one change, edit by edit, against the limits that depend on the present maps, before any
 * edit is applied. Only growth is refused, so maps that are past a lowered limit can still be
 * edited and shrunk.
 */
final class QuotaChecker implements ChangeInspector {
  private final Limits limits;
  private final long version;
  private final long allMapsBefore;
  private final long otherMaps;

  /** The map that the edits build on; null if they start afresh. */
  private final @Nullable MapViews base;

  /** The overlays and goals that the change has set so far; null for those that it lifted. */
  private final Map<String, @Nullable ResolvedEdit> changedNames = new HashMap<>();

  /** Null if the map has too few overlays to reach the limit on their depth. */
  private final @Nullable Int2IntOpenHashMap addedDepth;

  private final int profilesBefore;
  private @Nullable Layout layout;

  private long mapBytes;

  /** The part of {@link #mapBytes} that is for profiles and their views. */
  private long profileBytes;

  private long overlays;
  private long editedPlaces;
  private int skippedEdges;

  /** The corners of the map's permanent patches, if none of this change's hides another. */
  private long permanentCorners;

  QuotaChecker(
      MapChange change,
      long version,
      @Nullable MapViews before,
      MapMemoryEstimator memory,
      Limits limits) {
    this.version = version;
    this.limits = limits;
    allMapsBefore = memory.total();
    otherMaps = allMapsBefore - memory.get(change.getMap());
    base = change.getDefine() == null && !change.getRemove() ? before : null;
    layout = base == null ? null : base.layout();
    mapBytes = base == null ? 0 : memory.get(change.getMap());
    permanentCorners = base == null ? 0 : base.seenBy(null).permanentCorners();
    overlays = base == null ? 0 : base.named().size();
    profilesBefore = before == null ? 0 : before.profiles().names().size();

    profileBytes = base == null ? 0 : MapMemoryEstimator.ofProfiles(base);
    long mostOverlays = (before == null ? 0L : before.named().size()) + change.getEdits().size();
    addedDepth = mostOverlays > limits.get(Limit.OVERLAY_DEPTH) ? new Int2IntOpenHashMap() : null;
  }

  /** How many listed edges the change's own edits have skipped. */
  int skippedEdges() {
    return skippedEdges;
  }

  /** The estimated bytes of the map, once the change has been applied to it. */
  long mapBytes(@Nullable LiveMap after) {
    long corners = after == null ? 0 : after.permanentCorners();
    return mapBytes + MapMemoryEstimator.ofPatches(corners - permanentCorners);
  }

  @Override
  public void onLayout(Layout layout) {
    this.layout = layout;
    if (layout instanceof MeshLayout) {
      limits.check(Limit.MESH_POLYGONS, layout.nodeCount(), "the area makes %s polygons");
    }

    addBytes(MapMemoryEstimator.of(layout));
  }

  @Override
  public void onProfiles(int profiles, int views) {
    if (profiles > profilesBefore) {
      limits.check(Limit.PROFILES, profiles, "the map would have %s profiles");
    }
    int elements = layout == null ? 0 : layout.elementCount();
    long bytes = MapMemoryEstimator.ofProfiles(profiles, views, elements, overlays);
    addBytes(bytes - profileBytes);
    profileBytes = bytes;
  }

  @Override
  public void onEdit(ResolvedEdit edit) {
    Area area = edit.site();
    if (area != null && layout != null) {
      layout.areas().checkNear(area);
    }
    skippedEdges += edit.version() == version ? edit.skipped() : 0;
    editedPlaces += edit.elements().length;
    limits.check(Limit.EDITED_PLACES, editedPlaces, "the edits so far cover %s places together");
    String name = edit.name();
    if (name == null) {
      addPermanentCorners(edit.cover().cornerCount());
      return;
    }
    ResolvedEdit old =
        changedNames.containsKey(name) || base == null
            ? changedNames.get(name)
            : base.named().get(name);
    if (edit.op() != Op.LIFT) {
      addOverlay(edit, old);
      changedNames.put(name, edit);
    } else if (old != null && edit.lifts(old)) {
      overlays--;
      changeDepth(old, -1);
      addBytes(-MapMemoryEstimator.of(old));
      changedNames.put(name, null);
    }
  }

  private void addPermanentCorners(long corners) {
    if (corners > 0) {
      permanentCorners += corners;
      addBytes(MapMemoryEstimator.ofPatches(corners));
    }
  }

  private void addOverlay(ResolvedEdit edit, @Nullable ResolvedEdit old) {
    if (old == null) {
      limits.check(Limit.OVERLAYS, ++overlays, "the map would have %s overlays and goals");
    } else if (old.audience().isEveryone() || old.audience().equals(edit.audience())) {
      // Otherwise the new overlay may lie in a view that the old one makes no room in.
      changeDepth(old, -1);
    }
    changeDepth(edit, 1);
    addBytes(MapMemoryEstimator.of(edit) - (old == null ? 0 : MapMemoryEstimator.of(old)));
  }

  private void changeDepth(ResolvedEdit overlay, int step) {
    if (addedDepth == null || !overlay.covers()) {
      return;
    }
    for (int element : overlay.wholeElements()) {
      int added = addedDepth.addTo(element, step) + step;
      if (step > 0 && added > 0) {
        int depth = added + depthBefore(element);
        limits.check(Limit.OVERLAY_DEPTH, depth, "%s overlays would lie on one place");
      }
    }
  }

  /** In the view where it is greatest. */
  private int depthBefore(int element) {
    int depth = 0;
    for (LiveMap view : base == null ? List.<LiveMap>of() : base.views()) {
      depth = Math.max(depth, view.overlayDepth(element));
    }
    return depth;
  }

  private void addBytes(long bytes) {
    mapBytes += bytes;
    long allMaps = otherMaps + mapBytes;
    if (allMaps > allMapsBefore) {
      limits.check(Limit.ALL_MAPS_BYTES, allMaps, "all maps together would count as %s bytes");
    }
  }
}
