package dev.wayfield.tools.mirror;

import dev.wayfield.events.MapChange;
import dev.wayfield.state.BufferedStore;

/** Receives a cluster's maps: first a snapshot, then each accepted change after it. */
public interface MapListener {
  /** Replaces all maps. It is called again when changes may have been missed. */
  void onSnapshot(BufferedStore.Snapshot maps);

  /** A whole change, and the version that it gave its map. Each map's changes come in order. */
  void onChange(MapChange change, long version);
}
