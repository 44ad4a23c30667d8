package dev.wayfield.replay.playback;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.map.edit.MapViews;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Consumer;

/**
 * The map changes of an {@link EventExport}, each once. Timers are removed and their expiries
 * become plain lifts, so an overlay ends between the same events at any replay speed.
 */
final class ExportedMaps {
  private final Consumer<EventRecord> out;
  private final Map<String, Long> exportedVersions = new HashMap<>();
  private final Map<Overlay, Long> overlayVersions = new HashMap<>();

  private record Overlay(String map, String name) {}

  ExportedMaps(Consumer<EventRecord> out) {
    this.out = out;
  }

  /** Writes each selected map, taking it from the planner that {@code sources} gives for it. */
  void writeInitialState(SortedMap<String, Planner> sources, Selection selection, long time) {
    sources.keySet().removeIf(map -> !selection.hasMap(map));
    sources.forEach(
        (name, planner) -> {
          write(Objects.requireNonNull(planner.describe(name)), 0, time);
          MapViews map = Objects.requireNonNull(planner.views(name));
          map.named()
              .forEach(
                  (overlay, edit) ->
                      overlayVersions.put(new Overlay(name, overlay), edit.version()));
          exportedVersions.put(name, planner.version(name));
        });
  }

  void export(MapChange change, long version, long time) {
    if (version > exportedVersions.getOrDefault(change.getMap(), 0L)) {
      exportedVersions.put(change.getMap(), version);
      write(change, version, time);
    }
  }

  private void write(MapChange change, long version, long time) {
    List<Edit> edits = new ArrayList<>();
    for (Edit edit : change.getEdits()) {
      if (takesEffect(change.getMap(), edit, version)) {
        Edit untimed = RecordCopies.shallowCopy(edit, new Edit());
        untimed.setTtlMs(0);
        untimed.setIfVersion(0);
        edits.add(untimed);
      }
    }
    if (change.getRemove()) {
      overlayVersions.keySet().removeIf(overlay -> overlay.map().equals(change.getMap()));
    }
    if (!edits.isEmpty()
        || change.getEdits().isEmpty()
        || change.getDefine() != null
        || !change.getProfiles().isEmpty()) {
      MapChange exported = RecordCopies.shallowCopy(change, new MapChange());
      exported.setTime(time);
      exported.setEdits(edits);
      exported.setPart(null);
      out.accept(exported);
    }
  }

  /** False for the expiry of an overlay that had already been replaced. */
  private boolean takesEffect(String map, Edit edit, long version) {
    if (edit.getName() == null) {
      return true;
    }
    var overlay = new Overlay(map, edit.getName());
    if (edit.getOp() != Op.LIFT) {
      overlayVersions.put(overlay, version);
      return true;
    }
    if (edit.getIfVersion() != 0) {
      return overlayVersions.remove(overlay, edit.getIfVersion());
    }
    overlayVersions.remove(overlay);
    return true;
  }
}
