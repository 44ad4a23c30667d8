package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredNotice;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.routing.fleet.Holds;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.state.BufferedStore;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The members in a planner's store, which tools also read to show a fleet as it is. */
public final class StoredMembers {
  public static final VersionedCodec<StoredMember> CODEC = new VersionedCodec<>(new StoredMember());

  private static final String PREFIX = "member/";

  private StoredMembers() {}

  public static Collection<StoredMember> in(BufferedStore.Snapshot snapshot) {
    return snapshot.under(PREFIX, CODEC).values();
  }

  public static boolean isKey(String key) {
    return key.startsWith(PREFIX);
  }

  static String keyOf(StoredMember member) {
    return PREFIX + member.getMap().length() + "/" + member.getMap() + "/" + member.getAgent();
  }

  /** The map in a member's key. */
  public static String mapOf(String key) {
    int slash = key.indexOf('/', PREFIX.length());
    int length = Integer.parseInt(key, PREFIX.length(), slash, 10);
    return key.substring(slash + 1, slash + 1 + length);
  }

  /** The agent in a member's key. */
  public static String agentOf(String key) {
    return key.substring(key.indexOf('/', PREFIX.length()) + mapOf(key).length() + 2);
  }

  /** Gives a member the size and the options of its new trip. */
  public static void takeTraits(StoredMember member, RouteRequest trip) {
    // The intake fills in a member's profile, but not that of a trip which is handed over.
    if (trip.getCoordinated() || trip.getProfile() != null) {
      member.setProfile(trip.getProfile());
    }
    member.setRadius(trip.getRadius());
    member.setTurnCost(trip.getTurnCost());
    member.setTolerance(trip.getTolerance());
    member.setLookahead(trip.getLookahead());
  }

  /** Gives a member its position's profile, unless its trip names one. True if that is a change. */
  public static boolean takeProfile(StoredMember member, Reported reported, boolean isUnderWay) {
    String profile = reported.getPosition().getProfile();
    boolean changes =
        !Objects.equals(profile, member.getProfile())
            && (reported.getGivesTripProfile() || (profile != null && !isUnderWay));
    if (changes) {
      member.setProfile(profile);
    }
    return changes;
  }

  /** Gives a copy of a member the holds that it has after a grant, with no need of its map. */
  public static void follow(StoredMember member, List<Place> grant) {
    Function<List<Place>, List<Spot>> spots =
        places -> places.stream().map(place -> Spot.of(FleetMap.NOWHERE, place)).toList();
    var holds =
        new Holds(
            List.of(),
            spots.apply(member.getPath()),
            member.getGranted(),
            0,
            member.getRetained().stream().map(spots).toList(),
            null);
    holds.follow(spots.apply(grant));
    member.setBehind(List.of());
    member.setPath(grant);
    member.setGranted(holds.granted());
    member.setRetained(holds.retained().stream().map(MemberRecord::placesOf).toList());
  }

  /** Keeps what a grant, sent at {@code now}, tells its member. */
  public static void note(StoredMember member, NextStep grant, boolean halted, long now) {
    Long heldSince = null;
    if (grant.getStatus() == Status.HELD && !halted) {
      StoredNotice before = member.getNotice();
      heldSince = requireNonNullElse(before == null ? null : before.getHeldSince(), now);
    }
    member.setNotice(
        new StoredNotice(
            grant.getStatus(),
            grant.getTo(),
            grant.getWaitingFor(),
            grant.getMessage(),
            heldSince));
  }

  /** Whether a held member was told that waiting alone will not help. A goal's queue does move. */
  public static boolean isJammed(StoredNotice notice) {
    return notice.getMessage() != null && !notice.getMessage().equals(Grant.GOAL_IS_FULL);
  }
}
