package dev.wayfield.simulation;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.RouteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Cuts a failing list of events down: first whole events, then their edits and options. */
final class Shrinker {
  private static final List<String> OPTIONS =
      List.of(
          "tag",
          "answer",
          "algorithm",
          "heuristic",
          "minMapVersion",
          "lookahead",
          "arriveWithin",
          "radius",
          "avoid",
          "via",
          "snap",
          "partial",
          "smooth",
          "switchMargin",
          "follow");

  private final Predicate<List<EventRecord>> fails;
  private List<EventRecord> events;

  private Shrinker(List<EventRecord> events, Predicate<List<EventRecord>> fails) {
    this.events = events;
    this.fails = fails;
  }

  static List<EventRecord> shrink(List<EventRecord> events, Predicate<List<EventRecord>> fails) {
    var shrinker = new Shrinker(events, fails);
    List<EventRecord> before;
    do {
      before = shrinker.events;
      shrinker.dropEvents();
      shrinker.simplifyEvents();
    } while (!shrinker.events.equals(before));
    return before;
  }

  /** The first event stays: it sets the clock. */
  private void dropEvents() {
    for (int stretch = events.size() / 2; stretch > 0; stretch /= 2) {
      for (int end = events.size(); end > 1; end -= stretch) {
        List<EventRecord> fewer = new ArrayList<>(events);
        fewer.subList(Math.max(1, end - stretch), end).clear();
        adopt(fewer);
      }
    }
  }

  private void simplifyEvents() {
    for (int i = 0; i < events.size(); i++) {
      if (events.get(i) instanceof MapChange change) {
        for (Edit edit : change.getEdits()) {
          MapChange simpler = MapChange.newBuilder((MapChange) events.get(i)).build();
          simpler.setEdits(simpler.getEdits().stream().filter(e -> !e.equals(edit)).toList());
          replace(i, simpler);
        }
      } else if (events.get(i) instanceof RouteRequest) {
        RouteRequest plain = EventBuilders.request("", null).build();
        for (String option : OPTIONS) {
          RouteRequest simpler = RouteRequest.newBuilder((RouteRequest) events.get(i)).build();
          simpler.put(option, plain.get(option));
          replace(i, simpler);
        }
      }
    }
  }

  private void replace(int index, EventRecord event) {
    if (!event.equals(events.get(index))) {
      List<EventRecord> other = new ArrayList<>(events);
      other.set(index, event);
      adopt(other);
    }
  }

  private void adopt(List<EventRecord> candidate) {
    if (fails.test(candidate)) {
      events = candidate;
    }
  }
}
