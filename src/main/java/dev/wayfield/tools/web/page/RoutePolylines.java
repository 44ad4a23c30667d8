package dev.wayfield.tools.web.page;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Routes by key, as their corners alone. Past a budget, the oldest routes are dropped. */
final class RoutePolylines<K> {
  private final int maxCorners;
  private final Map<K, List<PlaceView>> byKey = new LinkedHashMap<>();
  private int cornerCount;

  RoutePolylines(int maxCorners) {
    this.maxCorners = maxCorners;
  }

  static List<PlaceView> corners(List<Place> path) {
    List<PlaceView> corners = new ArrayList<>();
    for (Place place : path) {
      PlaceView next = PlaceView.of(place);
      int last = corners.size() - 1;
      if (last > 0 && corners.get(last).liesBetween(corners.get(last - 1), next)) {
        corners.remove(last);
      }
      corners.add(next);
    }
    return List.copyOf(corners);
  }

  void put(K key, List<PlaceView> corners) {
    remove(key);
    if (!corners.isEmpty()) {
      byKey.put(key, corners);
    }
    cornerCount += corners.size();
    while (cornerCount > maxCorners) {
      remove(byKey.keySet().iterator().next());
    }
  }

  List<PlaceView> get(K key) {
    return byKey.getOrDefault(key, List.of());
  }

  void remove(K key) {
    List<PlaceView> corners = byKey.remove(key);
    cornerCount -= corners == null ? 0 : corners.size();
  }
}
