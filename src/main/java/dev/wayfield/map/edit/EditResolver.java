package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Turns the edits that a map is sent or inherits into {@link ResolvedEdit}s. It changes nothing.
 */
record EditResolver(Layout layout) {
  /** Checks each edit on its own. {@code inspector} sees it too, and may refuse it. */
  List<ResolvedEdit> resolve(
      List<Edit> edits, long version, Profiles declared, Consumer<ResolvedEdit> inspector) {
    List<ResolvedEdit> checked = new ArrayList<>(edits.size());
    for (Edit edit : edits) {
      try {
        var next = new ResolvedEdit(layout, edit, version, true);
        declared.check("", next.audience());
        inspector.accept(next);
        checked.add(next);
      } catch (MapException e) {
        throw new MapException("edit " + (checked.size() + 1) + ": " + e.getMessage());
      }
    }
    return checked;
  }

  /** Those overlays and goals of the map that this one replaces that still lie on it. */
  List<ResolvedEdit> resolveInherited(
      Collection<ResolvedEdit> replaced, Consumer<ResolvedEdit> inspector) {
    List<ResolvedEdit> kept = new ArrayList<>();
    for (ResolvedEdit old : replaced) {
      var edit = new ResolvedEdit(layout, withoutFarPlaces(old.edit()), old.version(), false);
      if (liesOnMap(edit)) {
        inspector.accept(edit);
        kept.add(edit);
      }
    }
    return kept;
  }

  private Edit withoutFarPlaces(Edit edit) {
    Area area = edit.getArea();
    Area near = area == null ? null : layout.areas().withoutFarPlaces(area);
    return Objects.equals(near, area) ? edit : Edit.newBuilder(edit).setArea(near).build();
  }

  /** A factor or a one-way area that happens to act on no edge still lies on the map. */
  private boolean liesOnMap(ResolvedEdit kept) {
    Area area = kept.edit().getArea();
    return kept.elements().length > 0
        || kept.speeds() != null
        || ((kept.op() == Op.COST || kept.op() == Op.ONE_WAY)
            && area != null
            && layout.areas().select(area, Op.BLOCK, false).length > 0);
  }
}
