package dev.wayfield.vda5050;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.VehicleAction;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.MapFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/**
 * The layout of {@code examples/vda5050}. Rows A to D and columns 1 to 7 are 3 m apart, from A1 at
 * 0,0. Shelves S1 to S7 hang below row A and presses P1 to P7 above row D. A dead end leads from B7
 * over E1 and E2 to the dock at E3. The diagonals between B3 and C4, and between A5 and B6, cross
 * others with no node there.
 */
final class ExampleHall {
  static final Path FOLDER = Path.of("examples/vda5050");
  static final MapDefinition DEFINITION =
      MapFiles.read(FOLDER.resolve("hall.lif.json")).definition();
  static final List<String> STATIONS =
      DEFINITION.getGraph().getNodes().stream()
          .map(node -> node.getId())
          .filter(id -> id.matches("[SP].|E3"))
          .toList();

  private ExampleHall() {}

  /** The map {@code hall}, whose profile {@code agv} has this radius. */
  static MapChange withRadius(double radius) {
    var profile = AgentProfile.newBuilder().setName("agv").setRadius(radius).build();
    return MapChange.newBuilder()
        .setMap("hall")
        .setDefine(DEFINITION)
        .setProfiles(List.of(profile))
        .build();
  }

  static Coordinate at(String node) {
    return DEFINITION.getGraph().getNodes().stream()
        .filter(each -> each.getId().equals(node))
        .map(each -> new Coordinate(each.getX(), each.getY()))
        .findFirst()
        .orElseThrow();
  }

  static RouteRequest trip(String agent, String id, String node, double lookahead) {
    return RouteRequest.newBuilder()
        .setAgent(agent)
        .setMap("hall")
        .setId(id)
        .setTo(Places.node(node))
        .setFollow(true)
        .setAnswer(AnswerKind.NEXT_STEP)
        .setLookahead(lookahead)
        .build();
  }

  static VehicleActions actions(String agent, String request, String... names) {
    return new VehicleActions(
        agent,
        request,
        Stream.of(names).map(name -> VehicleAction.newBuilder().setName(name).build()).toList());
  }
}
