package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.mesh.MeshCover;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.ElementStates;
import org.jspecify.annotations.Nullable;

/** An edit that is valid on one layout, with the elements of its area. Applying it cannot fail. */
public final class ResolvedEdit {

  private final Edit edit;
  private final long version;
  private final int factor;
  private final int[] elements;
  private final Audience audience;
  private final MeshCover cover;
  private final int[] wholeElements;

  /**
   * Checks an edit of the change that has this version.
   *
   * @param strict whether a place that is not on the map is refused, or else skipped
   */
  ResolvedEdit(Layout layout, Edit edit, long version, boolean strict) {
    this.edit = edit;
    this.version = version;
    audience = Audience.of(edit.getOnly(), edit.getExcept());
    checkFields();
    factor = op() == Op.BLOCK ? ElementStates.CLOSES : Factors.of(edit.getFactor());
    Area area = edit.getArea();
    if (area != null && layout instanceof MeshLayout mesh) {
      cover = mesh.cover(area, op(), strict);
      elements = cover.polygons();
      wholeElements = cover.whole();
    } else {
      cover = MeshCover.NOTHING;
      elements = area == null ? new int[0] : layout.areas().select(area, edit.getOp(), strict);
      wholeElements = elements;
    }
  }

  private ResolvedEdit(ResolvedEdit uncut, int[] pieces) {
    edit = uncut.edit;
    version = uncut.version;
    factor = uncut.factor;
    audience = uncut.audience;
    elements = pieces;
    cover = MeshCover.NOTHING;
    wholeElements = pieces;
  }

  /** The same edit on a cut mesh, of which it takes these pieces. */
  ResolvedEdit onPieces(int[] pieces) {
    return new ResolvedEdit(this, pieces);
  }

  /** The edit as it was sent. */
  public Edit edit() {
    return edit;
  }

  /** The map version that it made. */
  public long version() {
    return version;
  }

  /** What it acts on, sorted. Not to be changed. */
  public int[] elements() {
    return elements;
  }

  /** Those that it takes whole. That is all of them, except on a mesh. */
  public int[] wholeElements() {
    return wholeElements;
  }

  /** The ground that it takes on a mesh. It is empty on any other map. */
  public MeshCover cover() {
    return cover;
  }

  public Op op() {
    return edit.getOp();
  }

  public @Nullable String name() {
    return edit.getName();
  }

  public Audience audience() {
    return audience;
  }

  /** Whether it lays an overlay that is not for everyone. A goal leaves the ground as it is. */
  boolean dividesProfiles() {
    return !audience.isEveryone() && op() != Op.GOAL;
  }

  /** Whether this LIFT removes that overlay or goal of its name. */
  public boolean lifts(ResolvedEdit named) {
    return edit.getIfVersion() == 0 || edit.getIfVersion() == named.version;
  }

  /** Whether it closes or slows its area. */
  boolean raisesCosts() {
    return op() == Op.BLOCK || factor >= Factors.ONE;
  }

  int factor() {
    return factor;
  }

  private void checkFields() {
    Op op = op();
    String name = name();
    Area area = edit.getArea();
    require(op != Op.OTHER, "op must be BLOCK, OPEN, COST, GOAL or LIFT");
    require(name == null || !name.isEmpty(), "a name cannot be empty");
    require(name != null || (op != Op.GOAL && op != Op.LIFT), "GOAL and LIFT need a name");
    require(name == null || op != Op.OPEN, "OPEN takes no name; use LIFT to remove an overlay");
    require(area != null || op == Op.LIFT, "every op but LIFT needs an area");
    require(area == null || op != Op.LIFT, "LIFT takes no area: it removes all of its overlay");
    require(area == null || op != Op.GOAL || area.getEdges().isEmpty(), "a goal cannot be an edge");
    require(op == Op.COST || edit.getFactor() == 1, "only COST takes a factor");
    require(edit.getTtlMs() >= 0, "ttlMs cannot be negative");
    require(
        edit.getTtlMs() == 0 || (name != null && op != Op.LIFT),
        "only a named overlay or goal takes ttlMs");
    require(edit.getIfVersion() == 0 || op == Op.LIFT, "only LIFT takes ifVersion");
    require(
        audience.isEveryone() || (name != null && op != Op.LIFT),
        "only a named overlay or goal takes only and except");
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new MapException(otherwise);
    }
  }
}
