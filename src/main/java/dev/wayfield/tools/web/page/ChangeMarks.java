package dev.wayfield.tools.web.page;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Floors;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.replay.playback.EventDescriptions;
import dev.wayfield.tools.web.page.Feed.Mark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the map changes of a recording for its timeline, each with its place and its words. */
final class ChangeMarks {
  private static final int MAX_MARKS = 1000;
  private static final int MAX_PLACES = 16;

  private record Name(String map, @Nullable String name) {}

  private final MapCache atStart;

  /** So that a LIFT can say where it acts. */
  private final Map<Name, Edit> laid = new HashMap<>();

  private List<Mark> kept = new ArrayList<>();
  private long minGapMs;

  /** Takes the maps as they were before the first change. */
  ChangeMarks(MapCache atStart) {
    this.atStart = atStart;
  }

  /** Takes each change once, in order. */
  void add(MapChange change, long version, long time, boolean isShown) {
    Function<String, @Nullable Edit> existing = name -> existing(change.getMap(), name);
    if (isShown) {
      List<PlaceView> places =
          change.getEdits().stream()
              .map(edit -> edit.getOp() == Op.LIFT ? existing.apply("" + edit.getName()) : edit)
              .filter(Objects::nonNull)
              .flatMap(ChangeMarks::placesOf)
              .limit(MAX_PLACES)
              .map(PlaceView::of)
              .toList();
      String text = TextLimits.truncate(EventDescriptions.change(change, version, existing));
      List<String> names =
          change.getEdits().stream()
              .map(Edit::getName)
              .filter(Objects::nonNull)
              .limit(MAX_PLACES)
              .toList();
      keep(new Mark(time, change.getMap(), version, requireNonNull(text), places, names));
    }
    for (Edit edit : change.getEdits()) {
      if (edit.getOp() == Op.LIFT) {
        laid.remove(new Name(change.getMap(), edit.getName()));
      } else if (edit.getName() != null) {
        laid.put(new Name(change.getMap(), edit.getName()), edit);
      }
    }
  }

  List<Mark> marks() {
    return kept;
  }

  private @Nullable Edit existing(String map, String name) {
    Edit edit = laid.get(new Name(map, name));
    return edit != null
        ? edit
        : atStart.read(
            map,
            null,
            view ->
                view.named().stream()
                    .filter(overlay -> name.equals(overlay.name()))
                    .map(ResolvedEdit::edit)
                    .findAny()
                    .orElse(null));
  }

  /** Places that span an edit. A named area has none, and is found by the name of its overlay. */
  private static Stream<Place> placesOf(Edit edit) {
    Area area = edit.getArea();
    if (area == null) {
      return Stream.concat(
          Stream.of(edit.getFrom(), edit.getTo()).filter(Objects::nonNull),
          edit.getSpeeds().stream().flatMap(edge -> nodes(edge.getFrom(), edge.getTo())));
    }
    Box box = area.getBox();
    Stream<Place> corners =
        box == null
            ? Stream.empty()
            : Stream.of(Places.at(box.getX0(), box.getY0()), Places.at(box.getX1(), box.getY1()));
    return Stream.of(
            corners,
            area.getPolygon().stream(),
            area.getPlaces().stream(),
            area.getEdges().stream().flatMap(edge -> nodes(edge.getFrom(), edge.getTo())))
        .flatMap(places -> places)
        .map(place -> Floors.orOn(place, area.getFloor()));
  }

  private static Stream<Place> nodes(String... ids) {
    return Arrays.stream(ids).map(id -> Places.of(null, null, null, id));
  }

  /** Keeps at most {@link #MAX_MARKS}, by widening the least gap between two. */
  private void keep(Mark mark) {
    if (kept.isEmpty() || mark.time() - kept.get(kept.size() - 1).time() >= minGapMs) {
      kept.add(mark);
    }
    if (kept.size() > MAX_MARKS) {
      List<Mark> crowded = kept;
      kept = new ArrayList<>();
      minGapMs = 1 + 2 * (mark.time() - crowded.get(0).time()) / MAX_MARKS;
      crowded.forEach(this::keep);
    }
  }
}
