package dev.wayfield.formats.graph;

import dev.wayfield.formats.source.ReadOptions.Profile;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The directions in which an OpenStreetMap way may be travelled, by its tags. */
public enum OsmAccess {
  NONE,
  FORWARD,
  BACKWARD,
  BOTH;

  private static final Set<String> MOTORWAYS = Set.of("motorway", "motorway_link");
  private static final Set<String> ROADS =
      words(
          "trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link"
              + " unclassified residential living_street service road");
  private static final Set<String> PATHS =
      words("footway path pedestrian steps track corridor platform elevator");
  private static final Set<String> UNBUILT = words("construction proposed abandoned razed");
  private static final Set<String> OPEN = words("yes designated permissive destination");
  private static final Set<String> CLOSED = words("no private");

  public static OsmAccess of(Map<String, String> tags, Profile profile) {
    String highway = tags.getOrDefault("highway", "");
    return switch (profile) {
      case ALL -> BOTH;
      case FOOT -> {
        boolean allowedByDefault =
            (ROADS.contains(highway) || PATHS.contains(highway))
                && !"yes".equals(tags.get("motorroad"));
        yield isAllowed(tags, allowedByDefault, List.of("foot"), List.of("access")) ? BOTH : NONE;
      }
      case CAR -> {
        boolean allowedByDefault = ROADS.contains(highway) || MOTORWAYS.contains(highway);
        List<String> own = List.of("motorcar", "motor_vehicle");
        yield isAllowed(tags, allowedByDefault, own, List.of("vehicle", "access"))
            ? direction(tags)
            : NONE;
      }
    };
  }

  /**
   * The most specific access tag wins. A tag for this mode of travel can also open a highway that
   * is closed by default, such as a cycleway to walkers. A general tag can only close one.
   */
  private static boolean isAllowed(
      Map<String, String> tags,
      boolean allowedByDefault,
      List<String> ownKeys,
      List<String> generalKeys) {
    if (UNBUILT.contains(tags.getOrDefault("highway", ""))) {
      return false;
    }
    String own = first(tags, ownKeys);
    String access = own.isEmpty() ? first(tags, generalKeys) : own;
    return OPEN.contains(own) || (allowedByDefault && !CLOSED.contains(access));
  }

  private static OsmAccess direction(Map<String, String> tags) {
    boolean implied =
        "motorway".equals(tags.get("highway"))
            || "roundabout".equals(tags.get("junction"))
            || "circular".equals(tags.get("junction"));
    return switch (first(tags, List.of("oneway:motorcar", "oneway:motor_vehicle", "oneway"))) {
      case "yes", "true", "1" -> FORWARD;
      case "-1", "reverse" -> BACKWARD;
      case "no", "false", "0", "alternating" -> BOTH;
      // Its direction changes with the time of day, so neither can be relied on.
      case "reversible" -> NONE;
      default -> implied ? FORWARD : BOTH;
    };
  }

  private static String first(Map<String, String> tags, List<String> keys) {
    return keys.stream().filter(tags::containsKey).map(tags::get).findFirst().orElse("");
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
