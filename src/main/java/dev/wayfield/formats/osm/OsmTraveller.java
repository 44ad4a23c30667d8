package dev.wayfield.formats.osm;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A mode of travel, with its place in OpenStreetMap's hierarchy of access keys. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum OsmTraveller {
  CAR(List.of("motorcar", "motor_vehicle"), true),
  BIKE(List.of("bicycle"), true),
  FOOT(List.of("foot"), false);

  /** The keys that name it, most specific first. Only they can open a way of another kind. */
  final List<String> ownKeys;

  /** Those, and {@code vehicle} if it is one. */
  final List<String> modes;

  /** Those, and {@code access}. */
  final List<String> accessKeys;

  final boolean isVehicle;

  OsmTraveller(List<String> ownKeys, boolean isVehicle) {
    this.ownKeys = ownKeys;
    this.isVehicle = isVehicle;
    modes = isVehicle ? with(ownKeys, "vehicle") : ownKeys;
    accessKeys = with(modes, "access");
  }

  String profileName() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static List<String> with(List<String> keys, String last) {
    return Stream.concat(keys.stream(), Stream.of(last)).toList();
  }
}
