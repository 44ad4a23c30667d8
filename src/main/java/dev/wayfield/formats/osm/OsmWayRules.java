package dev.wayfield.formats.osm;

import static dev.wayfield.formats.osm.OsmTags.words;
import static java.util.Objects.requireNonNull;

import dev.wayfield.formats.text.Quantities;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says from a way's tags who may travel it, in which direction, and how fast. */
final class OsmWayRules {
  /**
   * How one traveller may use one direction of a way.
   *
   * @param kmh its speed in kilometres an hour
   */
  record Passage(boolean destinationOnly, double kmh) {}

  private static final Set<String> MOTORWAYS = words("motorway motorway_link");
  private static final Set<String> ROADS =
      words(
          "trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link"
              + " unclassified residential living_street service road");
  private static final Set<String> CYCLE_PATHS = words("cycleway path track");
  private static final Set<String> FOOTPATHS =
      words("footway path pedestrian steps track corridor platform elevator");
  private static final Set<String> PUSHED_ON = words("footway pedestrian steps platform bridleway");
  private static final Set<String> WIDE_ENOUGH_FOR_CARS = words("pedestrian track");
  private static final Set<String> NEVER_DRIVEN = words("steps corridor platform elevator");
  private static final Set<String> UNUSABLE =
      words("construction proposed planned abandoned disused razed demolished no via_ferrata");
  private static final Set<String> ONE_WAY_VALUES =
      words("yes true 1 forward -1 reverse backward reversible alternating no false 0");
  private static final Set<String> EASY_TRAILS = Set.of("", "strolling", "hiking");
  private static final Pattern HARD_TO_RIDE = Pattern.compile("[2-6][+-]?");

  /** What a small car needs, in metres. */
  private static final Map<String, Double> CAR_SIZE =
      Map.of(
          "maxheight",
          1.6,
          "maxheight:physical",
          1.6,
          "maxwidth",
          1.8,
          "maxwidth:physical",
          1.8,
          "maxlength",
          4.0);

  private static final double CAR_TONNES = 1.5;

  private final OsmTags tags;
  private final String highway;

  OsmWayRules(OsmTags tags) {
    this.tags = tags;
    boolean isWalkway = tags.is("railway", "platform") || tags.is("man_made", "pier");
    highway = !tags.has("highway") && isWalkway ? "platform" : tags.get("highway");
  }

  /** Whether anyone could travel it, if its other tags allowed that. */
  boolean isRoute() {
    return !highway.isEmpty() || isFerry();
  }

  boolean isFerry() {
    return highway.isEmpty() && (tags.is("route", "ferry") || tags.is("route", "shuttle_train"));
  }

  /** Null if the traveller may not go that way. */
  @Nullable Passage passage(OsmTraveller traveller, boolean forward) {
    OsmAccess access = isImpassable(traveller) ? OsmAccess.NO : access(traveller, forward);
    if (access == OsmAccess.NO
        || !isWithTheFlow(traveller, forward)
        || (traveller == OsmTraveller.CAR && hasNoLaneForCars(forward))) {
      return null;
    }
    boolean pushes = traveller == OsmTraveller.BIKE && isPushed(access, forward);
    double kmh =
        isFerry()
            ? OsmSpeeds.ofFerry(tags)
            : OsmSpeeds.of(pushes ? OsmTraveller.FOOT : traveller, highway, tags, forward);
    return new Passage(access == OsmAccess.DESTINATION, kmh);
  }

  /**
   * The most specific tag wins. One that names the traveller can also open a way of another kind,
   * such as a cycleway to walkers. On a footway, {@code vehicle=yes} is meant for bicycles, and
   * {@code access} can only close.
   */
  private OsmAccess access(OsmTraveller traveller, boolean forward) {
    boolean vehicleOpens = traveller == OsmTraveller.CAR && WIDE_ENOUGH_FOR_CARS.contains(highway);
    String own = tagged(vehicleOpens ? traveller.modes : traveller.ownKeys, forward);
    if (!own.isEmpty()) {
      return OsmAccess.of(own, traveller);
    }
    if (!isOpenByDefault(traveller)) {
      boolean mayPush = traveller == OsmTraveller.BIKE && PUSHED_ON.contains(highway);
      return mayPush ? pushing(forward) : OsmAccess.NO;
    }
    String general = tagged(traveller.accessKeys, forward);
    return general.isEmpty() ? OsmAccess.YES : OsmAccess.of(general, traveller);
  }

  /** A bicycle may be pushed where one may walk, unless the way is closed to all but walkers. */
  private OsmAccess pushing(boolean forward) {
    String general = tagged(List.of("access"), forward);
    boolean isClosed =
        !general.isEmpty() && OsmAccess.of(general, OsmTraveller.BIKE) == OsmAccess.NO;
    return isClosed ? OsmAccess.NO : access(OsmTraveller.FOOT, forward);
  }

  private boolean isPushed(OsmAccess access, boolean forward) {
    boolean mayRide =
        isOpenByDefault(OsmTraveller.BIKE) || !tagged(OsmTraveller.BIKE.ownKeys, forward).isEmpty();
    return access == OsmAccess.DISMOUNT || !mayRide || highway.equals("steps");
  }

  /** The value of the first of these keys that has one, for this direction or for both. */
  private String tagged(List<String> keys, boolean forward) {
    for (String key : keys) {
      String value = tags.first(List.of(key + suffix(forward), key));
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  /** Whether every lane in this direction is kept for others, such as buses or full cars. */
  private boolean hasNoLaneForCars(boolean forward) {
    String lanes =
        tagged(OsmTraveller.CAR.accessKeys.stream().map(key -> key + ":lanes").toList(), forward);
    return allLanesAre(tagged(List.of("hov:lanes"), forward), "designated"::equals)
        || allLanesAre(lanes, lane -> OsmAccess.of(lane, OsmTraveller.CAR) == OsmAccess.NO);
  }

  private static boolean allLanesAre(String lanes, Predicate<String> test) {
    return Arrays.stream(lanes.split("\\|", -1))
        .allMatch(lane -> !lane.isEmpty() && test.test(lane));
  }

  private boolean isOpenByDefault(OsmTraveller traveller) {
    if (isFerry()) {
      // A ferry that is tagged only for lighter travellers takes no others.
      return switch (traveller) {
        case CAR ->
            tags.has("vehicle") || !(admits(OsmTraveller.FOOT) || admits(OsmTraveller.BIKE));
        case BIKE -> tags.has("vehicle") || !admits(OsmTraveller.FOOT);
        case FOOT -> true;
      };
    }
    boolean isSlowRoad = ROADS.contains(highway) && !tags.is("motorroad", "yes");
    return switch (traveller) {
      case CAR ->
          (ROADS.contains(highway) || MOTORWAYS.contains(highway))
              && !tags.is("service", "emergency_access")
              && !tags.is("hov", "designated");
      case BIKE -> isSlowRoad || CYCLE_PATHS.contains(highway);
      case FOOT -> isSlowRoad || FOOTPATHS.contains(highway);
    };
  }

  /** Whether a key that names the traveller admits it. */
  private boolean admits(OsmTraveller traveller) {
    return OsmAccess.of(tags.first(traveller.ownKeys), traveller) != OsmAccess.NO;
  }

  /** What no permission can overcome. */
  private boolean isImpassable(OsmTraveller traveller) {
    if (UNUSABLE.contains(highway)
        || tags.is("construction", "yes")
        || tags.is("proposed", "yes")
        || tags.is("impassable", "yes")
        || tags.is("status", "impassable")
        || (traveller.isVehicle && tags.is("smoothness", "impassable"))) {
      return true;
    }
    boolean isMountainTrail = !EASY_TRAILS.contains(tags.get("sac_scale"));
    return switch (traveller) {
      // The outline of a square is no road, though one can walk along it.
      case CAR ->
          NEVER_DRIVEN.contains(highway)
              || tags.is("area", "yes")
              || isTooTightForCar(tags)
              || isNarrowerThanCar();
      case BIKE -> isMountainTrail || HARD_TO_RIDE.matcher(tags.get("mtb:scale")).matches();
      case FOOT -> isMountainTrail;
    };
  }

  static boolean isTooTightForCar(OsmTags tags) {
    return Quantities.tonnes(tags.get("maxweight")) < CAR_TONNES
        || CAR_SIZE.entrySet().stream()
            .anyMatch(size -> Quantities.metres(tags.get(size.getKey())) < size.getValue());
  }

  private boolean isNarrowerThanCar() {
    return Quantities.metres(tags.first(List.of("width", "est_width")))
        < requireNonNull(CAR_SIZE.get("maxwidth"));
  }

  private boolean isWithTheFlow(OsmTraveller traveller, boolean forward) {
    String own = tags.first(traveller.ownKeys.stream().map(key -> key + suffix(forward)).toList());
    if (OsmAccess.of(own, traveller) != OsmAccess.NO) {
      return true;
    }
    return switch (oneWay(traveller)) {
      case "yes", "true", "1", "forward" -> forward;
      case "-1", "reverse", "backward" -> !forward;
      // Its direction changes with the time of day, so neither can be relied on.
      case "reversible" -> false;
      default -> true;
    };
  }

  boolean hasUnreadableOneWay() {
    return tags.has("oneway") && !ONE_WAY_VALUES.contains(tags.get("oneway"));
  }

  private String oneWay(OsmTraveller traveller) {
    String own = tags.first(traveller.ownKeys.stream().map(key -> "oneway:" + key).toList());
    if (!own.isEmpty()) {
      return own;
    }
    if (!traveller.isVehicle) {
      String conveying = tags.get("conveying");
      if (conveying.equals("forward") || conveying.equals("backward")) {
        return conveying;
      }
      return highway.equals("steps") || isFerry() ? tags.get("oneway") : "no";
    }
    if (traveller == OsmTraveller.BIKE && hasContraflowLane()) {
      return "no";
    }
    String tagged = tags.first(List.of("oneway:vehicle", "oneway"));
    boolean implied =
        highway.equals("motorway")
            || tags.is("junction", "roundabout")
            || tags.is("junction", "circular");
    return tagged.isEmpty() && implied ? "yes" : tagged;
  }

  private boolean hasContraflowLane() {
    String against = tags.is("oneway", "-1") ? "yes" : "-1";
    return Stream.of("cycleway", "cycleway:left", "cycleway:right", "cycleway:both")
        .anyMatch(
            key ->
                tags.get(key).startsWith("opposite")
                    || tags.is(key + ":oneway", "no")
                    || tags.is(key + ":oneway", against));
  }

  static String suffix(boolean forward) {
    return forward ? ":forward" : ":backward";
  }
}
