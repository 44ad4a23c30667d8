package dev.wayfield.cli.options;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.Floors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The fields of a route request, as flags. The planner checks their values. */
public final class RequestOptions {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "PLACE",
      description = "The start: X,Y, X,Y@FLOOR or a node's id. On a mesh, X,Y,Z picks a floor.")
  private String from = "";

  @Option(names = "--to", required = true, paramLabel = "PLACE", description = "The goal.")
  private String to = "";

  @Option(
      names = "--from-heading",
      paramLabel = "DEGREES",
      description =
          "The direction in which the agent starts: from +x toward +y, or a compass bearing.")
  private @Nullable Double fromHeading;

  @Option(
      names = "--to-heading",
      paramLabel = "DEGREES",
      description = "The direction in which it arrives.")
  private @Nullable Double toHeading;

  @Option(
      names = "--via",
      paramLabel = "PLACE",
      description = "A place to pass. Repeat it for more, in order.")
  private List<String> via = new ArrayList<>();

  @Option(
      names = "--avoid",
      paramLabel = "AREA",
      description =
          "Keep out of a place, a box X0,Y0,X1,Y1[@FLOOR] or an Area in JSON. Repeat it for more places.")
  private List<String> avoid = new ArrayList<>();

  @Mixin private AgentOptions agent = new AgentOptions();

  @Option(
      names = "--partial",
      description = "If the goal is blocked or cut off, lead as near to it as possible.")
  private boolean partial;

  @Option(names = "--smooth", description = "Give corners joined by straight lines.")
  private boolean smooth;

  @Option(
      names = "--arrive-within",
      paramLabel = "DISTANCE",
      description = "The agent has arrived if its route is no longer than this.")
  private double arriveWithin;

  @Option(
      names = "--tolerance",
      paramLabel = "DISTANCE",
      description =
          "How far a trip's position may be from its path. A single route has no use for it.")
  private @Nullable Double tolerance;

  @Option(
      names = "--lookahead",
      paramLabel = "DISTANCE",
      description = "Also show the next step, and the stretch this far ahead.")
  private double lookahead;

  @Option(names = "--algorithm", paramLabel = "NAME", description = ALGORITHM_HELP)
  private String algorithm = "auto";

  @Option(names = "--heuristic", paramLabel = "NAME", description = HEURISTIC_HELP)
  private String heuristic = "auto";

  public static final String ALGORITHM_HELP =
      "auto (default), table, astar, jps, dijkstra, bfs, bidirectional-bfs, dfs, greedy, hubs,"
          + " human or polyanya.";
  public static final String HEURISTIC_HELP =
      "auto (default), euclidean, octile, manhattan, landmarks or zero.";

  /** A request with everything set but the agent and the map's name. */
  public RouteRequest.Builder on(MapDefinition map) {
    return RouteRequest.newBuilder()
        .setFrom(facing(PlaceSyntax.parse("--from", from, map), fromHeading))
        .setTo(facing(PlaceSyntax.parse("--to", to, map), toHeading))
        .setVia(via.stream().map(place -> PlaceSyntax.parse("--via", place, map)).toList())
        .setAvoid(avoided(map))
        .setRadius(agent.radius)
        .setFastest(agent.fastest)
        .setTurnCost(agent.turnCost)
        .setSnap(agent.snap)
        .setPartial(partial)
        .setSmooth(smooth)
        .setArriveWithin(arriveWithin)
        .setTolerance(tolerance)
        .setLookahead(lookahead)
        .setAlgorithm(algorithm)
        .setHeuristic(heuristic);
  }

  public AgentOptions agent() {
    return agent;
  }

  private static Place facing(Place place, @Nullable Double heading) {
    place.setHeading(heading);
    return place;
  }

  private @Nullable Area avoided(MapDefinition map) {
    if (avoid.isEmpty()) {
      return null;
    }
    var all = new Area(new ArrayList<>(), null, new ArrayList<>(), new ArrayList<>(), null, null);
    for (String text : avoid) {
      Area part = area(text, map);
      if (part.getName() != null) {
        if (avoid.size() > 1) {
          throw CommandException.badInput("--avoid can be given only once if it names an area");
        }
        return part;
      }
      if ((part.getBox() != null && all.getBox() != null)
          || (!part.getPolygon().isEmpty() && !all.getPolygon().isEmpty())) {
        throw CommandException.badInput(
            "--avoid takes any number of places, but one box and one polygon");
      }
      if (part.getBox() != null || !part.getPolygon().isEmpty()) {
        boolean hasShape = all.getBox() != null || !all.getPolygon().isEmpty();
        if (hasShape && !Objects.equals(all.getFloor(), part.getFloor())) {
          throw CommandException.badInput(
              "the box and the polygon of --avoid must be on one floor");
        }
        all.setFloor(part.getFloor());
      }
      part.getPlaces().forEach(place -> all.getPlaces().add(Floors.orOn(place, part.getFloor())));
      all.getPolygon().addAll(part.getPolygon());
      all.getEdges().addAll(part.getEdges());
      all.setBox(part.getBox() != null ? part.getBox() : all.getBox());
    }
    return all;
  }

  private static Area area(String text, MapDefinition map) {
    if (text.stripLeading().startsWith("{")) {
      try {
        return EventJson.parse(text, Area.class);
      } catch (EventFormatException e) {
        throw new CommandException(ExitStatus.BAD_INPUT, "--avoid: " + e.getMessage(), e);
      }
    }
    double[] corners = PlaceSyntax.numbers(text);
    return corners.length == 4
        ? new Area(
            List.of(),
            new Box(corners[0], corners[1], corners[2], corners[3]),
            List.of(),
            List.of(),
            PlaceSyntax.floor(text),
            null)
        : new Area(
            List.of(PlaceSyntax.parse("--avoid", text, map)),
            null,
            List.of(),
            List.of(),
            null,
            null);
  }
}
