package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.MemberActivity;
import dev.wayfield.tools.web.fleet.MemberMarker;
import dev.wayfield.tools.web.fleet.MemberState;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map's fleet as the page gets it. fleet/types.js describes the fields.
 *
 * @param waits the longest, and likewise {@code stalls}
 * @param shown the members that are drawn in full
 */
record FleetRoster(
    long time,
    boolean current,
    @Nullable String problem,
    int size,
    Map<MemberActivity, Integer> counts,
    List<Delay> waits,
    List<Delay> stalls,
    List<ZoneUse> zones,
    List<MemberView> shown,
    @Nullable Selection selected) {

  /** A fleet of more members than this is drawn in full only where the page is looking. */
  static final int MAX_SHOWN = 1000;

  private static final int MAX_LISTED = 5;
  private static final int MAX_CHAIN = 12;

  /** A member that is not getting on. */
  record Delay(String name, MemberActivity activity, long since, @Nullable String waitingFor) {}

  /** {@code holders} are the first few of the members that use it. */
  record ZoneUse(String name, int capacity, int used, List<String> holders) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record MemberView(
      String name,
      double radius,
      List<PlaceView> grant,
      List<PlaceView> horizon,
      List<PlaceView> kept,
      @Nullable String waitingFor) {}

  /** One of those that the selected member waits for, directly or not. */
  record Blocker(String name, MemberActivity activity) {}

  /** All that the page tells of the selected member. */
  record Selection(
      String name,
      MemberActivity activity,
      @Nullable Long since,
      @Nullable String message,
      @Nullable PlaceView to,
      double radius,
      int granted,
      int kept,
      List<Blocker> chain,
      int waiters,
      MemberState.TripTraits traits) {}

  /**
   * What a page asks for.
   *
   * @param inSight the agents that it has in sight
   * @param horizons whether it draws the horizons of all members, and not just the selected one's
   */
  record Wanted(Set<String> inSight, @Nullable String selected, boolean horizons) {}

  static FleetRoster of(
      FleetTracker.Snapshot fleet,
      Function<MemberState, List<Place>> horizons,
      MapCache.CachedMap map,
      Wanted wanted) {
    Collection<MemberMarker> members = fleet.members().values();
    Profiles profiles = map.now().profiles();
    Map<MemberActivity, Integer> counts = new EnumMap<>(MemberActivity.class);
    List<Delay> waits = new ArrayList<>();
    List<Delay> stalls = new ArrayList<>();
    List<MemberView> shown = new ArrayList<>();
    for (MemberMarker marker : members) {
      MemberState member = marker.member();
      MemberActivity activity = marker.activity();
      counts.merge(activity, 1, Integer::sum);
      Long since = marker.delayedSince();
      if (since != null) {
        var delay = new Delay(member.name(), activity, since, member.notice().getWaitingFor());
        (activity == MemberActivity.STALLED ? stalls : waits).add(delay);
      }
      boolean selected = member.name().equals(wanted.selected);
      if (selected || members.size() <= MAX_SHOWN || wanted.inSight.contains(member.name())) {
        List<Place> horizon = selected || wanted.horizons ? horizons.apply(member) : List.of();
        shown.add(view(member, horizon, profiles));
      }
    }
    MemberMarker selected = wanted.selected == null ? null : fleet.members().get(wanted.selected);
    return new FleetRoster(
        fleet.time(),
        fleet.current(),
        fleet.problem(),
        members.size(),
        counts,
        longest(waits),
        longest(stalls),
        zones(members, map),
        shown,
        selected == null ? null : selection(selected, fleet, profiles));
  }

  private static List<Delay> longest(List<Delay> delays) {
    delays.sort(Comparator.comparingLong(Delay::since).thenComparing(Delay::name));
    return delays.subList(0, Math.min(delays.size(), MAX_LISTED));
  }

  private static MemberView view(MemberState member, List<Place> horizon, Profiles profiles) {
    return new MemberView(
        member.name(),
        member.radiusOn(profiles),
        RoutePolylines.corners(member.grant()),
        RoutePolylines.corners(horizon),
        member.kept().stream().map(PlaceView::of).toList(),
        member.notice().getWaitingFor());
  }

  private static Selection selection(
      MemberMarker marker, FleetTracker.Snapshot fleet, Profiles profiles) {
    MemberState member = marker.member();
    Place to = member.notice().getTo();
    long waiters =
        fleet.members().values().stream()
            .filter(other -> member.name().equals(other.member().notice().getWaitingFor()))
            .count();
    return new Selection(
        member.name(),
        marker.activity(),
        marker.delayedSince(),
        member.notice().getMessage(),
        to == null ? null : PlaceView.of(to),
        member.radiusOn(profiles),
        member.grant().size() - 1,
        member.kept().size(),
        chain(member, fleet),
        (int) waiters,
        member.traits());
  }

  /** It ends with a member that waits for none, or with one that comes a second time. */
  private static List<Blocker> chain(MemberState first, FleetTracker.Snapshot fleet) {
    List<Blocker> chain = new ArrayList<>();
    Set<String> met = new HashSet<>();
    for (MemberState member = first; met.add(member.name()) && chain.size() < MAX_CHAIN; ) {
      String name = member.notice().getWaitingFor();
      MemberMarker blocker = name == null ? null : fleet.members().get(name);
      if (blocker == null) {
        break;
      }
      member = blocker.member();
      chain.add(new Blocker(member.name(), blocker.activity()));
    }
    return chain;
  }

  private static List<ZoneUse> zones(Collection<MemberMarker> members, MapCache.CachedMap map) {
    List<ResolvedEdit> zones = map.named().stream().filter(edit -> edit.op() == Op.ZONE).toList();
    if (zones.isEmpty()) {
      return List.of();
    }
    Layout layout = map.now().layout();
    Int2ObjectMap<List<MemberState>> holders = new Int2ObjectOpenHashMap<>();
    for (MemberMarker marker : members) {
      MemberState member = marker.member();
      for (Place place : member.holds()) {
        holders
            .computeIfAbsent(Spot.of(layout, place).node(), (int node) -> new ArrayList<>(1))
            .add(member);
      }
    }
    return zones.stream().map(zone -> use(zone, holders, map.now().profiles())).toList();
  }

  private static ZoneUse use(
      ResolvedEdit zone, Int2ObjectMap<List<MemberState>> holders, Profiles profiles) {
    SortedSet<String> names = new TreeSet<>();
    for (int node : zone.elements()) {
      for (MemberState member : holders.getOrDefault(node, List.of())) {
        if (zone.audience().includes(member.profileOn(profiles))) {
          names.add(member.name());
        }
      }
    }
    return new ZoneUse(
        String.valueOf(zone.name()),
        zone.edit().getCapacity(),
        names.size(),
        names.stream().limit(MAX_LISTED).toList());
  }
}
