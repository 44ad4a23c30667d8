package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Changes to one map, valid and invalid. */
record RandomChanges(SeededRandom choices, String name, RandomMaps style) {
  static final List<String> GOALS = List.of("charger", "dock");

  /** Overlays and goals share their names, so one of these is also a goal's. */
  private static final List<String> OVERLAYS = List.of("spill", "door", "wet", "works", "dock");

  private static final List<String> LINKS = List.of("elevator", "stairs", "portal", "chute");

  /**
   * Draws a change.
   *
   * @param map the map as it is, or null if there is none
   * @param routes places that agents are about to pass, where an edit is most likely to matter
   */
  MapChange next(ReferenceMap map, List<Place> routes) {
    if (map == null ? choices.chance(0.9) : choices.chance(0.03)) {
      return definition();
    }
    if (map == null) {
      return EventBuilders.change(name, EventBuilders.edit(Op.LIFT, "spill", null));
    }
    if (choices.chance(0.01)) {
      return MapChange.newBuilder().setMap(name).setRemove(true).build();
    }
    var places = style.places(map);
    List<Edit> edits =
        new ArrayList<>(choices.several(1, choices.oneOf(1, 1, 4), () -> edit(places, routes)));
    if (choices.chance(0.05)) {
      edits.add(invalidEdit(places));
    }
    MapChange change = EventBuilders.change(name, edits.toArray(Edit[]::new));
    style.profiles.redeclare(change, style.unit());
    return change;
  }

  MapChange definition() {
    MapChange change = EventBuilders.define(name, style.next());
    style.profiles.declareAll(change, style.unit());
    try {
      var places = style.places(ReferenceMap.after(null, change));
      int links = style.features.links() > 0 ? LINKS.size() : 0;
      change.setEdits(
          Stream.concat(
                  choices.several(0, 2, () -> goal(places)).stream(),
                  choices.several(links / 2, links, () -> link(places.any(), places)).stream()
                      .filter(link -> !link.getFrom().equals(link.getTo())))
              .toList());
      return change;
    } catch (ReferenceMap.Refused e) {
      throw new AssertionError(e);
    }
  }

  Edit edit(RandomPlaces places, List<Place> routes) {
    ReferenceLayout layout = places.map().layout;
    int onRoute = routes.isEmpty() ? ReferenceLayout.NOWHERE : layout.locate(choices.pick(routes));
    Place centre =
        onRoute != ReferenceLayout.NOWHERE && choices.chance(0.5)
            ? layout.place(onRoute)
            : places.any();
    Area area = places.areaAround(centre);
    Edit edit =
        choices.chance(style.features.links())
            ? link(centre, places)
            : choices.chance(style.features.oneWays())
                ? oneWay(area, places)
                : ordinary(centre, area, places);
    if (edit.getOp() == Op.COST) {
      edit.setFactor(style.factor());
    }
    if (edit.getName() != null && edit.getOp() != Op.LIFT && choices.chance(0.3)) {
      edit.setTtlMs(choices.between(1, 80) * 100 + 50);
    }
    return style.profiles.restrict(edit);
  }

  private Edit ordinary(Place centre, Area area, RandomPlaces places) {
    Op price = style.uniform ? Op.OPEN : Op.COST;
    return switch (choices.below(14)) {
      case 0, 1 ->
          EventBuilders.edit(
              Op.BLOCK, null, choices.chance(0.7) ? EventBuilders.places(centre) : area);
      case 2, 3 -> EventBuilders.edit(Op.OPEN, null, area);
      case 4 -> EventBuilders.edit(price, null, area);
      case 5, 6, 7 -> EventBuilders.edit(Op.BLOCK, choices.pick(OVERLAYS), area);
      case 8, 9 -> EventBuilders.edit(price, style.uniform ? null : choices.pick(OVERLAYS), area);
      case 10 -> goal(places);
      default ->
          EventBuilders.edit(Op.LIFT, choices.pick(choices.chance(0.15) ? LINKS : OVERLAYS), null);
    };
  }

  /** It may be far shorter than the straight line, or join two neighbours. */
  private Edit link(Place from, RandomPlaces places) {
    ReferenceLayout layout = places.map().layout;
    List<ReferenceLayout.Arc> steps = layout.arcsFrom(layout.locate(from));
    return Edit.newBuilder()
        .setOp(Op.LINK)
        .setName(choices.pick(choices.chance(0.8) ? LINKS : OVERLAYS))
        .setFrom(from)
        .setTo(
            !steps.isEmpty() && choices.chance(0.15)
                ? layout.place(choices.pick(steps).to())
                : places.any())
        .setCost(choices.oneOf(0.0, 0.3, 1.0, 1.0, 2.5, 9.0) * places.unit())
        .setOneWay(choices.chance(0.3))
        .build();
  }

  private Edit oneWay(Area area, RandomPlaces places) {
    Edit edit = EventBuilders.edit(Op.ONE_WAY, choices.pick(OVERLAYS), area);
    edit.setHeading(places.heading());
    return edit;
  }

  private Edit goal(RandomPlaces places) {
    Area area = places.areaAround(places.any());
    area.setEdges(List.of());
    area.setPlaces(choices.several(1, 3, places::any));
    if (choices.chance(0.6)) {
      area.setBox(null);
    }
    return EventBuilders.edit(Op.GOAL, choices.pick(GOALS), area);
  }

  private Edit invalidEdit(RandomPlaces places) {
    if (choices.chance(0.5)) {
      return EventBuilders.edit(
          Op.BLOCK, null, EventBuilders.places(places.any(), places.offMap()));
    }
    Edit edit =
        EventBuilders.edit(Op.COST, choices.pick(OVERLAYS), EventBuilders.places(places.any()));
    edit.setFactor(choices.oneOf(0.0, -1.0, 10_001.0));
    return edit;
  }
}
