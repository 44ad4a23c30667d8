package dev.wayfield.cli;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.client.internal.ServiceWatch;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.internal.Words;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.maps.MapShelf;

/** Loads and finds a cluster's maps, or ends the command with the reason. */
final class ClusterMaps {
  private ClusterMaps() {}

  /** Returns the map's new version. */
  static long load(Cluster cluster, WayfieldClient client, String name, MapDefinition definition) {
    try (var service = new ServiceWatch(cluster)) {
      MapStatus status = service.await(client.sendMap(name, definition));
      if (!status.getAccepted()) {
        throw Failure.badInput("the service refused the map: " + status.getMessage());
      }
      return status.getVersion();
    }
  }

  static LiveMap find(MapShelf maps, String name) {
    LiveMap map = maps.get(name);
    if (maps.hasFailed(name)) {
      throw Failure.badInput(
          "this command has too little memory for the map "
              + Words.name(name)
              + "; raise -Xmx in JAVA_OPTS");
    }
    if (map == null) {
      throw Failure.badInput(
          "the cluster has no map "
              + Words.name(name)
              + "; 'wayfield map list' shows those that it has");
    }
    return map;
  }
}
