package dev.wayfield.tools.web.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.fleet.StoredMembers;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredNotice;
import dev.wayfield.map.Profiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A member as its coordinator has it at one moment. Its places are not to be changed.
 *
 * @param grant where it is taken to be, and then the places that it may enter
 * @param kept the other places that it holds, since it may still be on them
 * @param movedAt when it last got anywhere, or else was granted a step while it had none
 * @param positionTime that of its latest position, if it has sent one
 * @param notice what it was last told
 */
public record MemberState(
    String map,
    String name,
    List<Place> grant,
    List<Place> kept,
    TripTraits traits,
    boolean halted,
    long movedAt,
    @Nullable Long positionTime,
    StoredNotice notice) {

  private static final StoredNotice NOTHING_TOLD =
      new StoredNotice(Status.OK, null, null, null, null);

  /** The fields of a trip that say what its member is like. A new trip must repeat them. */
  public record TripTraits(
      @Nullable String profile,
      double radius,
      double turnCost,
      @Nullable Double tolerance,
      double lookahead) {}

  static MemberState of(StoredMember stored) {
    List<Place> grant = List.copyOf(stored.getPath().subList(0, stored.getGranted() + 1));
    return new MemberState(
        stored.getMap(),
        stored.getAgent(),
        grant,
        keptBy(stored, grant),
        new TripTraits(
            stored.getProfile(),
            stored.getRadius(),
            stored.getTurnCost(),
            stored.getTolerance(),
            stored.getLookahead()),
        stored.getHalted(),
        stored.getMovedAt(),
        stored.getPositionTime(),
        requireNonNullElse(stored.getNotice(), NOTHING_TOLD));
  }

  private static List<Place> keptBy(StoredMember stored, List<Place> grant) {
    if (stored.getBehind().isEmpty() && stored.getRetained().isEmpty()) {
      return List.of();
    }
    Set<PlaceKey> seen = new HashSet<>();
    grant.forEach(place -> seen.add(PlaceKey.of(place)));
    return Stream.concat(
            stored.getBehind().stream(), stored.getRetained().stream().flatMap(List::stream))
        .filter(place -> seen.add(PlaceKey.of(place)))
        .toList();
  }

  public Place at() {
    return grant.get(0);
  }

  /** All the places that it holds. */
  public List<Place> holds() {
    return kept.isEmpty() ? grant : Stream.concat(grant.stream(), kept.stream()).toList();
  }

  /** Null unless it is held or jammed. */
  public @Nullable Long heldSince() {
    return notice.getHeldSince();
  }

  /** What it was told to do. Only time can show that it has stalled. */
  MemberActivity activity() {
    if (halted) {
      return MemberActivity.HALTED;
    }
    if (grant.size() > 1) {
      return MemberActivity.MOVING;
    }
    return switch (notice.getStatus()) {
      case HELD -> StoredMembers.isJammed(notice) ? MemberActivity.JAMMED : MemberActivity.HELD;
      case OK, ARRIVED, WAITING, CANCELLED, EXPIRED -> MemberActivity.IDLE;
      default -> MemberActivity.STUCK;
    };
  }

  /** Its profile, as its map resolves that. One that the map lacks counts as none. */
  public @Nullable String profileOn(Profiles profiles) {
    return profiles.nameFor(profiles.serves(traits.profile) ? traits.profile : null);
  }

  public double radiusOn(Profiles profiles) {
    return profiles.radius(profileOn(profiles), traits.radius);
  }
}
