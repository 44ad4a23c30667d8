package dev.wayfield.simulation;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
          "tolerance",
          "profile",
          "turnCost",
          "fastest",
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
          simpler.setEdits(without(simpler.getEdits(), edit));
          replace(i, simpler);
        }
        simplifyProfiles(i);
        simplifyGraph(i);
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

  private void simplifyProfiles(int index) {
    MapChange simpler =
        MapChange.newBuilder((MapChange) events.get(index)).setProfiles(List.of()).build();
    if (simpler.getDefine() != null) {
      simpler.getDefine().setProfiles(List.of());
      simpler.getDefine().setDefaultProfile(null);
    }
    replace(index, simpler);
  }

  /** Drops turns and edges, and then the nodes that no edge needs. */
  private void simplifyGraph(int index) {
    MapDefinition definition = ((MapChange) events.get(index)).getDefine();
    if (definition == null || definition.getGraph() == null) {
      return;
    }
    replaceGraph(index, graph -> graph.setTurns(List.of()));
    for (Turn turn : definition.getGraph().getTurns()) {
      replaceGraph(index, graph -> graph.setTurns(without(graph.getTurns(), turn)));
    }
    for (Edge edge : definition.getGraph().getEdges()) {
      replaceGraph(index, graph -> graph.setEdges(without(graph.getEdges(), edge)));
    }
    for (Node node : definition.getGraph().getNodes()) {
      replaceGraph(index, graph -> graph.setNodes(without(graph.getNodes(), node)));
    }
  }

  private void replaceGraph(int index, Consumer<Graph> simplify) {
    MapChange simpler = MapChange.newBuilder((MapChange) events.get(index)).build();
    simplify.accept(simpler.getDefine().getGraph());
    if (!simpler.getDefine().getGraph().getEdges().isEmpty()) {
      replace(index, simpler);
    }
  }

  private static <T> List<T> without(List<T> items, T item) {
    return items.stream().filter(other -> !other.equals(item)).toList();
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
