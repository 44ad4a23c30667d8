package dev.wayfield.vda5050.vehicle;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The places that a vehicle has been granted since it last resumed, but for those that it has long
 * left. Up to the <em>anchor</em> the fleet has been told that it has come, and up to the end of
 * the <em>base</em> it has been told to drive. It is stored.
 */
final class GrantedPath {
  private static final class Stop {
    final SitePoint place;

    /** The link that leads here, if it is no edge. */
    @Nullable String link;

    /** The time of the position that first said that it was here or further, or 0. */
    long reportedAt;

    @JsonCreator
    Stop(@JsonProperty("place") SitePoint place) {
      this.place = place;
    }
  }

  private static final double ROUNDING = 1e-6;

  private final List<Stop> stops = new ArrayList<>();
  private final List<Stop> horizon = new ArrayList<>();
  private boolean hasGrant;
  private int anchor;
  private int baseEnd;

  /** The {@code sequenceId} that the first stop has, or would have, in the present order. */
  private long firstSequence;

  void restartAt(SitePoint place) {
    stops.clear();
    stops.add(new Stop(place));
    horizon.clear();
    hasGrant = false;
    anchor = 0;
    baseEnd = 0;
  }

  boolean hasGrant() {
    return hasGrant;
  }

  /** Takes a grant. False if it lacks a place that an earlier one had, or cannot be driven. */
  boolean extend(NextStep grant, long positionTime) {
    while (anchor > 0 && stops.get(1).reportedAt <= positionTime) {
      stops.remove(0);
      anchor--;
      baseEnd--;
      firstSequence += 2;
    }
    SitePoint from = SitePoint.of(grant.getFrom());
    List<Stop> ahead = stopsOf(grant.getAhead());
    if (from == null || ahead.size() < grant.getAhead().size()) {
      return false;
    }
    if (!hasGrant) {
      hasGrant = true;
      // A trip's tolerance can put the start on a node nearby. The fleet then holds the way to that
      // node, and no short cut past it.
      if (Objects.equals(from.node(), place(0).node()) && from.distance(place(0)) < ROUNDING) {
        stops.clear();
      }
      stops.add(new Stop(from));
    }
    List<SitePoint> known = stops.stream().map(stop -> stop.place).toList();
    int kept = known.size() - known.indexOf(from) - 1;
    if (!known.contains(from) || kept > ahead.size()) {
      return false;
    }
    for (int i = 0; i < kept; i++) {
      if (!ahead.get(i).place.equals(known.get(known.size() - kept + i))) {
        return false;
      }
    }
    stops.addAll(ahead.subList(kept, ahead.size()));
    horizon.clear();
    horizon.addAll(stopsOf(grant.getHorizon()));
    return true;
  }

  private static List<Stop> stopsOf(List<Place> places) {
    List<Stop> stops = new ArrayList<>();
    for (Place place : places) {
      SitePoint point = SitePoint.of(place);
      if (point == null) {
        break;
      }
      var stop = new Stop(point);

      stop.link = place.getLink();
      stops.add(stop);
    }
    return stops;
  }

  int anchor() {
    return anchor;
  }

  int baseEnd() {
    return baseEnd;
  }

  /** The index of the last place that is granted. Those of the horizon follow it. */
  int grantEnd() {
    return stops.size() - 1;
  }

  int horizonEnd() {
    return grantEnd() + horizon.size();
  }

  /** Whether the vehicle has come to the end of all that it was told to drive. */
  boolean isDone() {
    return anchor == baseEnd;
  }

  SitePoint place(int index) {
    return stop(index).place;
  }

  @Nullable String link(int index) {
    return stop(index).link;
  }

  /** The edge that leads to a place. */
  SiteMap.@Nullable Lane laneTo(int index, SiteMap site, String profile) {
    return link(index) == null ? site.lane(place(index - 1), place(index), profile) : null;
  }

  long sequence(int index) {
    return firstSequence + 2L * index;
  }

  /** The place of the base that has this number in the order, or -1. */
  int indexOf(long sequence) {
    long steps = sequence - firstSequence;
    return steps >= 0 && steps % 2 == 0 && steps / 2 <= baseEnd ? (int) (steps / 2) : -1;
  }

  /** The first granted place from the end of the base on that is this one, or -1. */
  int find(SitePoint place, double tolerance) {
    return IntStream.rangeClosed(baseEnd, grantEnd())
        .filter(index -> place(index).distance(place) <= tolerance)
        .findFirst()
        .orElse(-1);
  }

  /** A new order begins where the base ends. */
  void startOrder() {
    firstSequence = -2L * baseEnd;
  }

  void release(int index) {
    baseEnd = index;
  }

  void reach(int index, long positionTime) {
    while (anchor < index) {
      stops.get(++anchor).reportedAt = positionTime;
    }
  }

  private Stop stop(int index) {
    return index < stops.size() ? stops.get(index) : horizon.get(index - stops.size());
  }
}
