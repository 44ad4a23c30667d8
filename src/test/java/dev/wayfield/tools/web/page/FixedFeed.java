package dev.wayfield.tools.web.page;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.util.function.Function;

/** A scene that a test fills by hand. */
public final class FixedFeed implements Feed {
  final MapCache mapCache = new MapCache();
  final AgentTracker agents = new AgentTracker();
  public final FleetTracker fleets = new FleetTracker();
  private long version;

  public FixedFeed define(String map, MapDefinition definition) {
    mapCache.apply(
        MapChange.newBuilder().setMap(map).setDefine(definition).build(), ++version, null);
    return this;
  }

  /** Applies a map change in the JSON form, with ' for ". */
  public FixedFeed change(String json) {
    mapCache.apply(EventJson.parse(json.replace('\'', '"'), MapChange.class), ++version, null);
    return this;
  }

  public Viewer serve(HttpSettings settings) throws IOException {
    return Viewer.showing(settings, this, InstanceStatus.NONE);
  }

  @Override
  public <T> T view(long at, Function<Scene, T> reader) {
    long now = System.currentTimeMillis();
    fleets.setKnownUntil(now);
    agents.followMembers(fleets, now);
    return reader.apply(new Scene(now, mapCache, agents, fleets, false, null, null));
  }

  @Override
  public Timeline timeline() {
    return null;
  }

  @Override
  public void close() {}
}
