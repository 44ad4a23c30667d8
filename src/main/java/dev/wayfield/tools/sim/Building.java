package dev.wayfield.tools.sim;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What the building scenario adds to a map with floors: two profiles, an elevator and stairs. */
final class Building {
  private static final int STAIRS = 2;

  // In steps of the map, so that they suit any unit of length.
  private static final int ELEVATOR_STEPS = 8;
  private static final int STAIRS_STEPS = 12;

  private final String prefix;
  private final OpenPlaces places;
  private final List<Edit> links = new ArrayList<>();
  private final List<Place> elevatorDoors = new ArrayList<>();

  /** {@code prefix} begins the name of each link and profile. */
  Building(Network network, String prefix, Random random) {
    Layout layout = network.layout();
    if (!layout.hasSeveralFloors()) {
      throw new IllegalArgumentException("the building scenario needs a map with several floors");
    }
    this.prefix = prefix;
    List<OpenPlaces> floors =
        layout.floors().stream()
            .map(
                floor ->
                    new OpenPlaces(network, node -> floor.equals(layout.floorOf(node)), random))
            .toList();
    places = OpenPlaces.union(floors);
    OpenPlaces lowest = floors.get(0);
    double step = MovementModel.usualStep(network, lowest, random);
    elevatorDoors.addAll(shaft(floors, lowest.middle()));
    join(elevatorDoors, "elevator", ELEVATOR_STEPS * step, List.of());
    List<Place> stairs = lowest.spreadOut(STAIRS + 1, random);
    // The first of those is anywhere, and the others are on the rim.
    for (int i = 1; i <= STAIRS; i++) {
      join(
          shaft(floors, stairs.get(i)),
          "stairs-" + i,
          STAIRS_STEPS * step,
          List.of(prefix + "dog"));
    }
  }

  /** The main connected part of every floor. */
  OpenPlaces places() {
    return places;
  }

  List<AgentProfile> profiles() {
    return Stream.of("cart", "dog")
        .map(kind -> AgentProfile.newBuilder().setName(prefix + kind).build())
        .toList();
  }

  List<Edit> links() {
    return links;
  }

  /** A closure here puts the elevator out of service. */
  ClosureSite elevator() {
    return new ClosureSite(Area.newBuilder().setPlaces(elevatorDoors).build(), "the elevator");
  }

  /** The place on each floor that is nearest to being above or below one. */
  private static List<Place> shaft(List<OpenPlaces> floors, Place at) {
    return floors.stream().map(floor -> floor.nearest(Shapes.x(at), Shapes.y(at))).toList();
  }

  private void join(List<Place> shaft, String name, double cost, List<String> only) {
    for (int i = 1; i < shaft.size(); i++) {
      links.add(
          Edit.newBuilder()
              .setOp(Op.LINK)
              .setName(prefix + name + (shaft.size() > 2 ? "-" + i : ""))
              .setFrom(shaft.get(i - 1))
              .setTo(shaft.get(i))
              .setCost(cost)
              .setOnly(only)
              .build());
    }
  }
}
