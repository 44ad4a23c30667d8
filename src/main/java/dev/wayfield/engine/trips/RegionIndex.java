package dev.wayfield.engine.trips;

import dev.wayfield.map.Layout;
import dev.wayfield.routing.path.Route;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The trips whose routes pass through each region of a map. All regions of a route share one entry,
 * so removing the route only clears that. A region drops its cleared entries whenever its list has
 * doubled.
 */
final class RegionIndex {
  private static final class Region {
    final List<TrackedTrip.RegionEntry> entries = new ArrayList<>();
    TrackedTrip.@Nullable RegionEntry newest;
    int sweepAt;

    void add(TrackedTrip.RegionEntry entry) {
      if (!entry.equals(newest)) {
        if (entries.size() >= sweepAt) {
          sweep();
        }
        entries.add(entry);
        newest = entry;
      }
    }

    void sweep() {
      entries.removeIf(entry -> entry.trip == null);
      sweepAt = 8 + 2 * entries.size();
    }
  }

  private final Int2ObjectOpenHashMap<Region> regions = new Int2ObjectOpenHashMap<>();

  void add(TrackedTrip trip, Route route, Layout layout) {
    var entry = new TrackedTrip.RegionEntry(trip);
    trip.regionEntry = entry;
    int[] last = {-1};
    route.forEachNode(
        node -> {
          int region = layout.regionOf(node);
          if (region != last[0]) {
            last[0] = region;
            regions.computeIfAbsent(region, (int unused) -> new Region()).add(entry);
          }
        });
  }

  void remove(TrackedTrip trip) {
    if (trip.regionEntry != null) {
      trip.regionEntry.trip = null;
      trip.regionEntry = null;
    }
  }

  void forEachIn(int regionNumber, Consumer<TrackedTrip> visitor) {
    Region region = regions.get(regionNumber);
    if (region != null) {
      region.sweep();
      for (TrackedTrip.RegionEntry entry : region.entries) {
        if (entry.trip != null) {
          visitor.accept(entry.trip);
        }
      }
    }
  }
}
