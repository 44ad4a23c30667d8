package dev.wayfield.map;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.RecordCopies;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules for naming floors, which are the same on every kind of map. */
public final class Floors {
  private static final int MAX_FLOORS = 1000;
  private static final int MAX_NAMES_SHOWN = 8;

  private Floors() {}

  /** Refuses the floors of a definition unless they are few enough, and each has its own name. */
  public static List<String> checked(List<String> names) {
    if (names.size() > MAX_FLOORS) {
      throw new MapException("the map has " + names.size() + " floors; the limit is " + MAX_FLOORS);
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (name.isEmpty()) {
        throw new MapException("a floor's name cannot be empty");
      }
      if (!seen.add(name)) {
        throw new MapException("two floors have the name '" + name + "'");
      }
    }
    return names;
  }

  /** Whether the place is an x and a y that could be on any of several floors. */
  public static boolean isAmbiguous(Place place, Layout layout) {
    return isBare(place) && layout.hasSeveralFloors();
  }

  /** Whether the place is an x and a y on a floor that the map does not have. */
  public static boolean isUnknown(Place place, Layout layout) {
    return place.getNode() == null
        && place.getFloor() != null
        && !layout.floors().contains(place.getFloor());
  }

  /** Says that {@code what} must name one of the map's floors. */
  public static String needed(String what, Layout layout) {
    return what + " needs a floor: the map has " + list(layout);
  }

  /** Says that the map lacks this floor. */
  public static String unknown(@Nullable String floor, Layout layout) {
    return "there is no floor '"
        + floor
        + "': the map has "
        + (layout.floors().isEmpty() ? "none" : list(layout));
  }

  /** The place, which is put on {@code floor} unless it names a floor or a node itself. */
  public static Place orOn(Place place, @Nullable String floor) {
    if (floor == null || !isBare(place)) {
      return place;
    }
    Place copy = RecordCopies.shallowCopy(place, new Place());
    copy.setFloor(floor);
    return copy;
  }

  /**
   * Where an agent is that reports {@code place}. Unless that says otherwise, it has stayed on the
   * floor of {@code before}.
   *
   * @param layout null while the map is not known
   */
  public static Place after(@Nullable Place before, Place place, @Nullable Layout layout) {
    if (before == null || !isBare(place) || (layout != null && !layout.hasSeveralFloors())) {
      return place;
    }
    int node = layout == null || before.getNode() == null ? Layout.OFF_MAP : layout.locate(before);
    return orOn(
        place, layout == null || node == Layout.OFF_MAP ? before.getFloor() : layout.floorOf(node));
  }

  private static boolean isBare(Place place) {
    return place.getNode() == null && place.getFloor() == null;
  }

  private static String list(Layout layout) {
    List<String> floors = layout.floors();
    return floors.stream()
        .limit(MAX_NAMES_SHOWN)
        .collect(
            Collectors.joining("', '", "'", floors.size() > MAX_NAMES_SHOWN ? "' and more" : "'"));
  }
}
