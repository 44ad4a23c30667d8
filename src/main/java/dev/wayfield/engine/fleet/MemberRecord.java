package dev.wayfield.engine.fleet;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.StoredApproach;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredWait;
import dev.wayfield.map.Layout;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.fleet.Holds;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A member as its coordinator keeps it: the planners' {@link Member}, its trip, and what it was
 * told.
 */
final class MemberRecord {
  static final Comparator<MemberRecord> BY_NUMBER =
      Comparator.comparingLong(each -> each.member.number());

  /** The fields that {@link #member} has too are up to date only after {@link #toStored}. */
  final StoredMember stored;

  final TripItinerary itinerary;
  final Member member;

  /** Its trips' answers within the current entry, which still lack their grant. */
  final List<Answer> unsent = new ArrayList<>(1);

  /** Whether the current entry is its position. */
  boolean hasReported;

  /** Between entries this is always its present grant, so it need not be stored. */
  @Nullable Grant told;

  MemberRecord(StoredMember stored, FleetMap map, TripItinerary itinerary) {
    this.stored = stored;
    this.itinerary = itinerary;
    Function<List<Place>, List<Spot>> spots =
        places -> places.stream().map(place -> Spot.of(map.layout(), place)).toList();
    Place sighting = stored.getSighting();
    var holds =
        new Holds(
            spots.apply(stored.getBehind()),
            spots.apply(stored.getPath()),
            stored.getGranted(),
            stored.getEnclosed(),
            stored.getRetained().stream().map(spots).toList(),
            sighting == null ? null : Spot.of(map.layout(), sighting));
    member =
        new Member(stored.getAgent(), stored.getNumber(), map.traitsOf(stored), holds, itinerary);

    StoredApproach came = stored.getApproach();
    Approach approach =
        came == null
            ? Approach.UNKNOWN
            : new Approach(new IntArrayList(came.getTrail()), came.getHeading());
    member.restore(
        approach, stored.getHalted(), stored.getMovedAt(), stored.getGoal(), stored.getGoalSince());
    if (stored.getNotes().hasRemaining()) {
      member.notes().unpack(new Unpacker(ByteParts.bytesOf(stored.getNotes()), 0), map.layout());
    }
  }

  /** The stored form of an agent that has just joined. */
  static StoredMember joining(String map, String agent, long number, Place at, Place sighting) {
    var stored = new StoredMember();
    stored.setMap(map);
    stored.setAgent(agent);
    stored.setNumber(number);
    stored.setBehind(List.of());
    stored.setPath(List.of(at));
    stored.setRetained(List.of());
    stored.setSighting(sighting);
    stored.setGoal(Member.NO_GOAL);
    stored.setNotes(ByteBuffer.allocate(0));
    return stored;
  }

  String name() {
    return member.name();
  }

  StoredMember toStored() {
    Holds holds = member.holds();
    stored.setBehind(placesOf(holds.behind()));
    stored.setPath(placesOf(holds.path()));
    stored.setGranted(holds.granted());
    stored.setEnclosed(holds.enclosed());
    stored.setRetained(holds.retained().stream().map(MemberRecord::placesOf).toList());
    Spot sighting = holds.sighting();
    stored.setSighting(sighting == null ? null : sighting.place());
    store(member.approach());
    stored.setHalted(member.isHalted());
    stored.setMovedAt(member.movedAt());
    stored.setGoal(member.goal());
    stored.setGoalSince(member.goalSince());
    Member.Wait wait = member.waiting();
    stored.setWaiting(
        wait == null
            ? null
            : new StoredWait(
                wait.blocker() == null ? null : wait.blocker().name(),
                wait.since(),
                wait.reason()));
    var notes = new Packer();
    member.notes().pack(notes);
    stored.setNotes(ByteBuffer.wrap(notes.toBytes()));
    return stored;
  }

  /** Its stored form for a map that replaces its own, with nothing that goes by the old nodes. */
  StoredMember toStoredFor(Layout old, Layout replacement) {
    toStored();
    store(member.approach().transfer(old, replacement));
    stored.setNotes(ByteBuffer.allocate(0));
    stored.setBerth(null);
    return stored;
  }

  private void store(Approach approach) {
    stored.setApproach(
        approach.equals(Approach.UNKNOWN)
            ? null
            : new StoredApproach(approach.trail(), approach.heading()));
  }

  static List<Place> placesOf(List<Spot> spots) {
    List<Place> places = new ArrayList<>(spots.size());
    spots.forEach(spot -> places.add(spot.place()));
    return places;
  }
}
