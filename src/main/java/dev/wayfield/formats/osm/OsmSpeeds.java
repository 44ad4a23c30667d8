package dev.wayfield.formats.osm;

import static dev.wayfield.formats.osm.OsmTags.words;

import dev.wayfield.formats.text.Quantities;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The usual speeds on OpenStreetMap's ways, in kilometres an hour. */
final class OsmSpeeds {
  /** Bends, junctions and other traffic keep the mean speed under the limit. */
  private static final double SHARE_OF_LIMIT = 0.9;

  private static final double WALKING = 5;
  private static final double ON_STEPS = 3;
  private static final double CYCLING = 18;
  private static final double CYCLING_SLOWLY = 12;
  private static final double DRIVING_UNPAVED = 30;
  private static final double FERRY = 10;
  private static final double LOWEST = 1;
  private static final double HIGHEST = 150;

  private static final Pattern ZONE = Pattern.compile("[a-z-]+:(?:zone:?)?(\\d{1,3})");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,4}):)?(\\d{1,4})(?::(\\d{1,2}))?");

  private static final Set<String> ROUGH =
      words(
          "unpaved compacted gravel fine_gravel pebblestone dirt earth ground grass grass_paver"
              + " mud sand cobblestone unhewn_cobblestone sett");
  private static final Set<String> SMOOTH = words("paved asphalt concrete paving_stones");
  private static final Set<String> SHARED_WITH_WALKERS =
      words("footway pedestrian living_street platform");

  private OsmSpeeds() {}

  static double of(OsmTraveller traveller, String highway, OsmTags tags, boolean forward) {
    double limit = limit(traveller, tags, forward);
    boolean isRough = ROUGH.contains(tags.get("surface"));
    return switch (traveller) {
      case CAR ->
          Double.isNaN(limit)
              ? Math.min(driving(highway), isRough ? DRIVING_UNPAVED : HIGHEST)
              : SHARE_OF_LIMIT * limit;
      case BIKE -> {
        boolean isTrail = highway.equals("path") || highway.equals("track");
        boolean isSlow =
            isRough
                || SHARED_WITH_WALKERS.contains(highway)
                || (isTrail && !SMOOTH.contains(tags.get("surface")));
        double own = isSlow ? CYCLING_SLOWLY : CYCLING;
        yield Double.isNaN(limit) ? own : Math.min(own, limit);
      }
      case FOOT -> highway.equals("steps") ? ON_STEPS : WALKING;
    };
  }

  /** For a ferry whose duration is not known. */
  static double ofFerry(OsmTags tags) {
    double limit = parseLimit(tags.get("maxspeed"));
    return Double.isNaN(limit) ? FERRY : limit;
  }

  /** The speed of a crossing of this length and {@code duration}; NaN if that cannot be read. */
  static double ofCrossing(double metres, String duration) {
    double seconds = parseSeconds(duration);
    return seconds > 0
        ? Math.max(0.01, Math.min(HIGHEST, Quantities.KMH_PER_METRE_A_SECOND * metres / seconds))
        : Double.NaN;
  }

  static boolean hasUnreadableLimit(OsmTags tags) {
    return tags.has("maxspeed") && Double.isNaN(parseLimit(tags.get("maxspeed")));
  }

  private static double driving(String highway) {
    return switch (highway) {
      case "motorway" -> 100;
      case "trunk" -> 75;
      case "primary" -> 65;
      case "motorway_link", "trunk_link", "secondary" -> 60;
      case "primary_link", "secondary_link", "tertiary" -> 50;
      case "tertiary_link" -> 40;
      case "unclassified", "residential" -> 30;
      case "service", "road" -> 20;
      case "track" -> 15;
      default -> 7;
    };
  }

  private static double limit(OsmTraveller traveller, OsmTags tags, boolean forward) {
    return parseLimit(
        tags.first(
            Stream.concat(traveller.modes.stream().map(mode -> ":" + mode), Stream.of(""))
                .map(mode -> "maxspeed" + mode)
                .flatMap(key -> Stream.of(key + OsmWayRules.suffix(forward), key))
                .toList()));
  }

  /** The lowest of a list; NaN if none can be read. */
  private static double parseLimit(String values) {
    return OsmTags.list(values).stream()
        .mapToDouble(OsmSpeeds::parseOneLimit)
        .filter(limit -> limit >= LOWEST)
        .map(limit -> Math.min(limit, HIGHEST))
        .min()
        .orElse(Double.NaN);
  }

  /** A code such as {@code de:urban} gets its country's limit, or else the usual one. */
  private static double parseOneLimit(String value) {
    double kmh = Quantities.kmh(value);
    if (!Double.isNaN(kmh)) {
      return kmh;
    }
    Matcher zone = ZONE.matcher(value);
    if (zone.matches()) {
      return Double.parseDouble(zone.group(1));
    }
    String country = StringUtils.substringBefore(value, ':');
    return switch (value.substring(value.indexOf(':') + 1)) {
      case "walk", "living_street" -> 7;
      case "bicycle_road" -> 30;
      case "urban" ->
          switch (country) {
            case "ru", "by" -> 60;
            default -> 50;
          };
      case "rural" ->
          switch (country) {
            case "de", "at" -> 100;
            case "ch", "dk", "fi", "fr", "nl", "no" -> 80;
            default -> 90;
          };
      case "trunk" -> 100;
      case "nsl_single" -> 96;
      case "nsl_dual" -> 112;
      case "motorway" ->
          switch (country) {
            case "at", "cz", "de", "dk", "fr", "it", "ro" -> 130;
            case "gb", "ru" -> 110;
            default -> 120;
          };
      case "none" -> 140;
      default -> Double.NaN;
    };
  }

  /** Reads {@code mm}, {@code hh:mm}, {@code hh:mm:ss} and ISO 8601. */
  private static double parseSeconds(String duration) {
    Matcher clock = CLOCK.matcher(duration);
    if (clock.matches()) {
      return 3600.0 * NumberUtils.toInt(clock.group(1))
          + 60.0 * NumberUtils.toInt(clock.group(2))
          + NumberUtils.toInt(clock.group(3));
    }
    try {
      return (double) Duration.parse(duration).toSeconds();
    } catch (DateTimeParseException e) {
      return Double.NaN;
    }
  }
}
