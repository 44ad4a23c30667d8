package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.Layout;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.tools.sim.MapGenerator;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints the heap that maps take, for the sizing section of the manual. One planner and then a
 * second go through the same stages: what the second adds is a planner's own, and the rest is
 * shared.
 */
final class MapFootprint {
  private static final String EVERYWHERE = "'area':{'box':{'x0':-1e9,'y0':-1e9,'x1':1e9,'y1':1e9}}";

  private MapFootprint() {}

  public static void main(String[] args) {
    // The first run also loads classes.
    stages(MapGenerator.TOWN.generate(1), new ArrayList<>());
    measure("grid", MapGenerator.WAREHOUSE.generate(1024, 1024, 1));
    measure("graph", MapGenerator.TOWN.generate(300, 300, 1));
    for (String file : args) {
      measure(file, MapFiles.read(Path.of(file)).definition());
    }
    MapDefinition plaza = MapGenerator.PLAZA.generate(1);
    plaza.getWalkable().setMaxPolygonSize(0.5);
    measure("mesh", plaza);
  }

  private static void measure(String kind, MapDefinition definition) {
    List<Planner> planners = new ArrayList<>();
    List<Long> first = stages(definition, planners);
    List<Long> second = stages(definition, planners);
    Layout layout = planners.get(0).map("m").layout();
    System.out.printf(
        "%s: %d nodes, %d arcs; bytes for each node%n",
        kind, layout.nodeCount(), layout.elementCount() - layout.nodeCount());
    List<String> names = List.of("defined", "searched", "an overlay", "factors", "a radius");
    for (int stage = 0; stage < names.size(); stage++) {
      double nodes = layout.nodeCount();
      System.out.printf(
          "  %-10s shared %6.1f, each planner %6.1f%n",
          names.get(stage),
          (first.get(stage) - second.get(stage)) / nodes,
          second.get(stage) / nodes);
    }
  }

  /** What each stage adds to the heap, with no tables. */
  private static List<Long> stages(MapDefinition definition, List<Planner> planners) {
    var planner = new Planner(new MemoryStore());
    planners.add(planner);
    apply(planner, Settings.newBuilder().setTableBudgetBytes(0).build());
    return Stream.<Runnable>of(
            () ->
                apply(
                    planner,
                    MapChange.newBuilder().setMap("m").setDefine(copyOf(definition)).build()),
            () -> search(planner, 0),
            () ->
                apply(
                    planner,
                    change(
                        "'map':'m','edits':[{'op':'BLOCK','name':'s','area':{'box':{'x0':9,'y0':9,'x1':9,'y1':9}}}]")),
            () -> {
              apply(
                  planner,
                  change("'map':'m','edits':[{'op':'COST','factor':2," + EVERYWHERE + "}]"));
              search(planner, 0);
            },
            () -> search(planner, 0.6))
        .map(MapFootprint::growth)
        .toList();
  }

  /** With strings of its own, so that those which a planner keeps are counted. */
  private static MapDefinition copyOf(MapDefinition definition) {
    var codec = new AvroCodec<>(new MapDefinition());
    return codec.decode(codec.encode(definition));
  }

  private static void search(Planner planner, double radius) {
    Layout layout = planner.map("m").layout();
    RouteRequest request = request("'agent':'a','map':'m','snap':20,'radius':%s", radius);
    request.setFrom(point(layout, layout.nodeCount() / 5 + 99));
    request.setTo(point(layout, layout.nodeCount() / 5 * 4 + 99));
    Status status = apply(planner, new Asked(0L, request, null, null)).get(0).status();
    if (radius == 0 && status != Status.OK) {
      throw new IllegalStateException("the search ended with " + status);
    }
  }

  private static Place point(Layout layout, int node) {
    return JsonEvents.at(layout.x(node), layout.y(node));
  }

  private static List<Answer> apply(Planner planner, Object body) {
    Object entry =
        body instanceof MapChange change
            ? new MapChanged(planner.handledVersion() + 1, change)
            : body;
    return planner.apply(new JournalEntry(0L, entry));
  }

  private static long growth(Runnable stage) {
    long before = heap();
    stage.run();
    return heap() - before;
  }

  private static long heap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
