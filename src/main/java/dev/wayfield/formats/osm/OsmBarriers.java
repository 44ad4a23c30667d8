package dev.wayfield.formats.osm;

import static dev.wayfield.formats.osm.OsmTags.words;

import java.util.Set;

/** Says from a node's tags who may pass it. */
final class OsmBarriers {
  /** Any other barrier stops a car, unless a tag lets it pass. */
  private static final Set<String> OPEN_TO_CARS =
      words(
          "no entrance gate lift_gate swing_gate sliding_gate bump_gate hampshire_gate toll_booth"
              + " border_control checkpoint cattle_grid height_restrictor sally_port arch coupure"
              + " kerb");

  private static final Set<String> SOLID = words("fence wall city_wall retaining_wall hedge ditch");
  private static final Set<String> ONLY_FOR_WALKERS =
      words("stile kissing_gate turnstile full-height_turnstile");

  private OsmBarriers() {}

  static OsmAccess access(OsmTags tags, OsmTraveller traveller) {
    String barrier = tags.get("barrier");
    boolean isCrossing = tags.is("highway", "crossing") || tags.has("crossing");
    // The access tags of a crossing say who may cross the road, not who may follow it.
    if (barrier.isEmpty() && isCrossing) {
      return OsmAccess.YES;
    }
    if (traveller == OsmTraveller.CAR && OsmWayRules.isTooTightForCar(tags)) {
      return OsmAccess.NO;
    }
    String tagged = tags.first(traveller.accessKeys);
    if (tags.is("locked", "yes") && tags.first(traveller.ownKeys).isEmpty()) {
      return OsmAccess.NO;
    }
    if (!tagged.isEmpty()) {
      return OsmAccess.of(tagged, traveller);
    }
    boolean stops =
        switch (traveller) {
          case CAR ->
              !barrier.isEmpty()
                  && (!OPEN_TO_CARS.contains(barrier)
                      || (tags.is("kerb", "raised") && !isCrossing));
          case BIKE -> SOLID.contains(barrier) || ONLY_FOR_WALKERS.contains(barrier);
          case FOOT -> SOLID.contains(barrier);
        };
    return stops ? OsmAccess.NO : OsmAccess.YES;
  }
}
