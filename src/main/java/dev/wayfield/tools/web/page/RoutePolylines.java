package dev.wayfield.tools.web.page;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each agent's latest route, as its corners alone. Past a budget, the oldest routes are dropped.
 */
final class RoutePolylines {
  private record Polyline(@Nullable String request, List<PlaceView> corners) {}

  private final int maxCorners;
  private final Map<String, Polyline> byAgent = new LinkedHashMap<>();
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

  void put(String agent, @Nullable String request, List<PlaceView> corners) {
    remove(agent);
    byAgent.put(agent, new Polyline(request, corners));
    cornerCount += corners.size();
    while (cornerCount > maxCorners) {
      remove(byAgent.keySet().iterator().next());
    }
  }

  /** Empty unless the agent's latest route answered this request. */
  List<PlaceView> get(String agent, @Nullable String request) {
    Polyline polyline = byAgent.get(agent);
    return polyline != null && Objects.equals(polyline.request, request)
        ? polyline.corners
        : List.of();
  }

  void remove(String agent) {
    Polyline polyline = byAgent.remove(agent);
    cornerCount -= polyline == null ? 0 : polyline.corners.size();
  }
}
