package dev.wayfield.cli.maps;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.ProgressWaiter;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.edit.MapViews;

/** Loads and finds a cluster's maps, or ends the command with the reason. */
public final class ClusterMaps {
  private ClusterMaps() {}

  /** Returns the map's new version. */
  public static long load(
      Cluster cluster, WayfieldClient client, String name, MapDefinition definition) {
    try (var service = new ProgressWaiter(cluster)) {
      MapStatus status = service.await(client.sendMap(name, definition));
      if (!status.getAccepted()) {
        throw CommandException.badInput("the service refused the map: " + status.getMessage());
      }
      return status.getVersion();
    }
  }

  public static MapViews find(MapRepository maps, String name) {
    MapViews map = maps.views(name);
    if (maps.hasFailed(name)) {
      throw CommandException.badInput(
          "this command has too little memory for the map "
              + Descriptions.name(name)
              + "; raise -Xmx in JAVA_OPTS");
    }
    if (map == null) {
      throw CommandException.badInput(
          "the cluster has no map "
              + Descriptions.name(name)
              + "; 'wayfield map list' shows those that it has");
    }
    return map;
  }
}
