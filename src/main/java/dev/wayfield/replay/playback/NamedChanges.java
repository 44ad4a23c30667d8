package dev.wayfield.replay.playback;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.replay.recording.RecordingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the map changes that a user names: by id, or else by version, as {@code v12} or {@code 12}.
 */
public final class NamedChanges {
  private NamedChanges() {}

  /** Reads a recording to its end, and returns a description of each named change, by version. */
  public static SortedMap<Long, String> find(Recording recording, List<String> names) {
    Map<String, SortedMap<Long, String>> byId = new HashMap<>();
    Map<String, SortedMap<Long, String>> byVersion = new HashMap<>();
    var changes = new RecordedChanges();
    for (RecordedStep step : recording.steps()) {
      MapChange change = changes.take(step);
      long version = ChangeAssembler.version(step.getEntry());
      if (change == null) {
        continue;
      }
      for (String name : names) {
        boolean isId = name.equals(change.getId());
        if (isId || name.equals("v" + version) || name.equals(String.valueOf(version))) {
          (isId ? byId : byVersion)
              .computeIfAbsent(name, unused -> new TreeMap<>())
              .put(version, EventDescriptions.change(change, version, overlay -> null));
        }
      }
    }
    SortedMap<Long, String> found = new TreeMap<>();
    for (String name : names) {
      SortedMap<Long, String> named = byId.getOrDefault(name, byVersion.get(name));
      if (named == null) {
        throw new RecordingException(
            "the recording has no accepted map change %s; one from before its start cannot be left out"
                .formatted(Descriptions.name(name)));
      }
      found.putAll(named);
    }
    return found;
  }
}
