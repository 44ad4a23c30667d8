package dev.wayfield.map.edit;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one change did to the map that some profiles see.
 *
 * @param members those profiles. The empty name stands for agents with none.
 * @param view their view after the change
 * @param moved whether they had another view before it, and so other networks and tables
 * @param delta how their view now differs from the one that they had
 */
public record ViewDelta(Set<String> members, LiveMap view, boolean moved, MapDelta delta) {
  /** Whether it is for requests that name this profile, or none. */
  public boolean concerns(@Nullable String requestedProfile) {
    return members.contains(MapViews.keyOf(view.profiles().nameFor(requestedProfile)));
  }
}
