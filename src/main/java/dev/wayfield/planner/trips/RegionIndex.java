package dev.wayfield.planner.trips;

import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.Route;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The trips whose routes pass through each region of a map. Removing a route only blanks its one
 * entry, which all its regions share. A region sweeps out the blanks when it has doubled.
 */
final class RegionIndex {
  static final class Entry {
    private @Nullable Trip trip;

    Entry(Trip trip) {
      this.trip = trip;
    }
  }

  private static final class Region {
    final List<Entry> entries = new ArrayList<>();
    @Nullable Entry newest;
    int sweepAt;

    void add(Entry entry) {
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

  void add(Trip trip, Route route, Layout layout) {
    var entry = new Entry(trip);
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

  void remove(Trip trip) {
    if (trip.regionEntry != null) {
      trip.regionEntry.trip = null;
      trip.regionEntry = null;
    }
  }

  void forEachIn(int regionNumber, Consumer<Trip> visitor) {
    Region region = regions.get(regionNumber);
    if (region != null) {
      region.sweep();
      for (Entry entry : region.entries) {
        if (entry.trip != null) {
          visitor.accept(entry.trip);
        }
      }
    }
  }
}
