package dev.wayfield.tools.web.fleet;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Works out from a member's grants alone which places it holds outside its latest one. */
final class RetainedPlaces {
  private RetainedPlaces() {}

  /** The stretches that it retains once one grant has followed another. */
  static List<List<Place>> after(
      List<List<Place>> retained, List<Place> before, List<Place> grant) {
    Place at = grant.get(0);
    List<List<Place>> stretches = new ArrayList<>(retained);
    List<Place> way = PlaceKey.indexOf(before, at) >= 0 ? before : revert(stretches, before, at);
    int come = PlaceKey.indexOf(way, at);
    if (come < 0) {
      stretches.add(before);
      return stretches;
    }
    way.subList(0, come).forEach(passed -> forget(stretches, passed));
    List<Place> rest = way.subList(come, way.size());
    int shared = 1;
    while (shared < rest.size() && PlaceKey.indexOf(grant, rest.get(shared)) == shared) {
      shared++;
    }
    if (shared < rest.size()) {
      stretches.add(List.copyOf(rest.subList(shared - 1, rest.size())));
    }
    return stretches;
  }

  /** If it has acted on a grant that was cut, gives that grant, and retains the present one. */
  private static List<Place> revert(List<List<Place>> stretches, List<Place> grant, Place at) {
    for (int i = 0; i < stretches.size(); i++) {
      List<Place> stretch = stretches.get(i);
      int branch = PlaceKey.indexOf(grant, stretch.get(0));
      if (branch >= 0 && PlaceKey.indexOf(stretch, at) >= 0) {
        stretches.remove(i);
        if (branch + 1 < grant.size()) {
          stretches.add(List.copyOf(grant.subList(branch, grant.size())));
        }
        return Stream.concat(grant.stream().limit(branch), stretch.stream()).toList();
      }
    }
    return grant;
  }

  private static void forget(List<List<Place>> stretches, Place passed) {
    for (int i = stretches.size() - 1; i >= 0; i--) {
      List<Place> stretch = stretches.get(i);
      int index = PlaceKey.indexOf(stretch, passed);
      if (index >= 0) {
        stretches.remove(i);
        Stream.of(stretch.subList(0, index), stretch.subList(index + 1, stretch.size()))
            .filter(part -> !part.isEmpty())
            .forEach(stretches::add);
      }
    }
  }
}
