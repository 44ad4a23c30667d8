package dev.wayfield.formats.osm;

import java.util.Comparator;

/** What an access tag allows, from the least to the most. */
enum OsmAccess {
  NO,
  /** No through traffic. */
  DESTINATION,
  /** A bicycle may be pushed. */
  DISMOUNT,
  YES;

  /**
   * Of a list, the value that allows most holds. One that is not known to allow anything closes.
   */
  static OsmAccess of(String values, OsmTraveller traveller) {
    return OsmTags.list(values).stream()
        .map(value -> ofOne(value, traveller))
        .max(Comparator.naturalOrder())
        .orElse(NO);
  }

  private static OsmAccess ofOne(String value, OsmTraveller traveller) {
    return switch (value) {
      case "yes", "designated", "permissive", "official", "public", "optional_sidepath" -> YES;
      case "destination", "delivery", "customers", "discouraged", "use_sidepath" -> DESTINATION;
      case "dismount" -> traveller == OsmTraveller.BIKE ? DISMOUNT : NO;
      default -> NO;
    };
  }
}
