package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.connectivity.Openings;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where on a map one change makes a difference, to agents of each size that are on it. */
final class ChangeExtent {
  private final LiveMap map;
  private final Layout layout;
  private final MapDelta delta;
  private final Map<ProfileTrips, List<Profile>> profilesByGroup = new HashMap<>();
  private final Profile widest;
  private final int[] touched;
  private final Int2ObjectOpenHashMap<int[]> improvedBySize = new Int2ObjectOpenHashMap<>();
  private final Map<Profile, Boolean> joinsByProfile = new HashMap<>();
  private @Nullable Surroundings surroundings;

  ChangeExtent(ViewDelta change, List<ProfileTrips> groups) {
    map = change.view();
    layout = map.layout();
    delta = change.delta();
    groups.forEach(group -> profilesByGroup.put(group, findProfiles(group)));
    widest = widestProfile();
    touched = layout.nodesAround(delta.changed(), widest);
  }

  /** A route that passes none of these nodes costs what it did. */
  int[] touched() {
    return touched;
  }

  /** {@link #improved(Profile)} for the widest agent, which covers all the others. */
  int[] improved() {
    return improved(widest);
  }

  Surroundings surroundings() {
    if (surroundings == null) {
      surroundings = Surroundings.ofElements(delta.changed(), layout, widest);
    }
    return surroundings;
  }

  /** Whether any agent of a group may now get to nodes that were out of its reach. */
  boolean mayJoin(ProfileTrips group) {
    return requireNonNull(profilesByGroup.get(group)).stream().anyMatch(this::mayJoin);
  }

  /** The same for the agent of one request. */
  boolean mayJoin(RouteRequest request) {
    return mayJoin(profileOf(request.getProfile(), request.getRadius()));
  }

  private boolean mayJoin(Profile profile) {
    return delta.improved().length > 0
        && joinsByProfile.computeIfAbsent(
            profile,
            unused -> {
              TurnCosts turns = TurnCosts.of(layout, profile, 0);
              return layout instanceof MeshLayout
                  || (turns != null && turns.hasSequences())
                  || Openings.mayJoin(map.network(profile), improved(profile));
            });
  }

  /** The nodes at which something opened or got cheaper. Any better route passes one of them. */
  int[] improved(Profile profile) {
    return improvedBySize.computeIfAbsent(
        profile.size(), (int unused) -> layout.nodesAround(delta.improved(), profile));
  }

  private List<Profile> findProfiles(ProfileTrips group) {
    List<Profile> profiles = new ArrayList<>();
    for (double radius : group.radii()) {
      try {
        profiles.add(profileOf(group.profile, radius));
      } catch (MapException e) {
        // That request has not been evaluated on this map yet, and will be refused.
      }
    }
    return profiles;
  }

  /** As far as it decides where an agent can go, which its speed does not. */
  private Profile profileOf(@Nullable String name, double radius) {
    return layout.profile(map.profiles().agent(name, radius));
  }

  private Profile widestProfile() {
    return profilesByGroup.values().stream()
        .flatMap(List::stream)
        .map(profile -> new Profile(profile.size()))
        .reduce(Profile.POINT, Profile::orWider);
  }
}
