package dev.wayfield.engine.maps;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.NamedAreas;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Works out the edits that turn a map's definition into its present state. */
public final class MapEdits {
  private record Effect(Op op, int factor) {}

  private MapEdits() {}

  /** The overlays and goals come last, with no timers. */
  static List<Edit> of(MapViews map) {
    LiveMap live = map.seenBy(null);
    Layout layout = live.layout();
    var defined = new LiveMap(layout);
    Map<Effect, Area> areas = new LinkedHashMap<>();
    for (int element = 0; element < layout.elementCount(); element++) {
      if (live.isWall(element) != defined.isWall(element)) {
        var effect = new Effect(live.isWall(element) ? Op.BLOCK : Op.OPEN, Factors.ONE);
        add(element, layout, areas.computeIfAbsent(effect, unused -> emptyArea()));
      }
      if (live.permanentFactor(element) != defined.permanentFactor(element)) {
        var effect = new Effect(Op.COST, live.permanentFactor(element));
        add(element, layout, areas.computeIfAbsent(effect, unused -> emptyArea()));
      }
    }
    List<Edit> edits = new ArrayList<>();
    areas.forEach(
        (effect, area) ->
            edits.add(
                Edit.newBuilder()
                    .setOp(effect.op)
                    .setArea(area)
                    .setFactor((double) effect.factor / Factors.ONE)
                    .build()));
    edits.addAll(live.permanentPatches());
    for (Edit laid : layout.namedAreas().edits()) {
      if (!map.named().containsKey(laid.getName())) {
        edits.add(Edit.newBuilder().setOp(Op.LIFT).setName(laid.getName()).build());
      }
    }
    map.named().values().forEach(named -> edits.add(layingAgain(named, layout)));
    return edits;
  }

  /** The edit that lays an overlay or a goal as it is now, with no timer. */
  public static Edit layingAgain(ResolvedEdit named, Layout layout) {
    Edit untimed = RecordCopies.shallowCopy(named.edit(), new Edit());
    untimed.setArea(untimed.getArea() == null ? null : onMap(named.edit(), layout));
    untimed.setSkipMissing(named.op() == Op.SPEED && named.skipped() > 0);
    untimed.setTtlMs(0);
    return untimed;
  }

  /** An area laid before the map was replaced may name places and edges that are gone. */
  private static Area onMap(Edit edit, Layout layout) {
    Area area = requireNonNull(edit.getArea());
    if (area.getName() != null) {
      return NamedAreas.reference(area.getName());
    }
    String floor = area.getFloor();
    boolean hasFloor = floor == null ? !layout.hasSeveralFloors() : layout.floors().contains(floor);
    return new Area(
        area.getPlaces().stream().filter(place -> exists(place, area, layout)).toList(),
        hasFloor ? area.getBox() : null,
        hasFloor ? area.getPolygon() : List.of(),
        area.getEdges().stream().filter(edge -> exists(edge, layout)).toList(),
        area.getFloor(),
        null);
  }

  private static boolean exists(Place place, Area area, Layout layout) {
    return covers(
        new Area(List.of(place), null, List.of(), List.of(), area.getFloor(), null), layout);
  }

  private static boolean exists(EdgeRef edge, Layout layout) {
    return covers(new Area(List.of(), null, List.of(), List.of(edge), null, null), layout);
  }

  private static boolean covers(Area area, Layout layout) {
    return layout.areas().select(area, Op.BLOCK, false).length > 0;
  }

  private static void add(int element, Layout layout, Area area) {
    int arc = element - layout.nodeCount();
    if (arc >= 0 && layout instanceof GraphLayout graph) {
      area.getEdges().add(graph.edgeOf(arc));
    } else {
      area.getPlaces().add(layout.place(element));
    }
  }

  private static Area emptyArea() {
    return new Area(new ArrayList<>(), null, List.of(), new ArrayList<>(), null, null);
  }
}
