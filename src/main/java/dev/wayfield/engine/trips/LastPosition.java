package dev.wayfield.engine.trips;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a trip's agent last was. Most places are just an x and a y, which it keeps unboxed. */
final class LastPosition {
  private static final long NO_TIME = Long.MIN_VALUE;

  /** NaN unless the place is just an x and a y. */
  private double x = Double.NaN;

  private double y = Double.NaN;

  /** A place that has more than an x and a y. */
  private @Nullable Place otherPlace;

  private boolean onAnotherMap;
  private long time = NO_TIME;

  /** Until the agent reports a position, it is at its request's {@code from}, if that is given. */
  LastPosition(@Nullable Place from) {
    setPlace(from);
  }

  LastPosition(StoredProgress stored) {
    x = stored.getX();
    y = stored.getY();
    otherPlace = stored.getAt();
    onAnotherMap = stored.getElsewhere();
    time = stored.getPositionTime();
  }

  void writeTo(StoredProgress stored) {
    stored.setX(x);
    stored.setY(y);
    stored.setAt(otherPlace);
    stored.setElsewhere(onAnotherMap);
    stored.setPositionTime(time);
  }

  void update(AgentPosition position, String tripMap, @Nullable Layout layout) {
    Place at = position.getAt();
    boolean left = !tripMap.equals(position.getMap());
    setPlace(at == null || left || onAnotherMap ? at : Floors.after(otherPlace, at, layout));
    onAnotherMap = left;
    time = Objects.requireNonNullElse(position.getTime(), NO_TIME);
  }

  /** Null until it is known. */
  @Nullable Place place() {
    return Double.isNaN(x) ? otherPlace : Places.at(x, y);
  }

  boolean isOnAnotherMap() {
    return onAnotherMap;
  }

  /** Null if the agent has sent no position. */
  @Nullable Long time() {
    return time == NO_TIME ? null : time;
  }

  int nameLength() {
    return otherPlace == null ? 0 : Places.nameLength(otherPlace);
  }

  void setPlace(@Nullable Place place) {
    x = Double.NaN;
    y = Double.NaN;
    otherPlace = place;
    if (place != null
        && place.getZ() == null
        && place.getNode() == null
        && place.getHeading() == null
        && place.getFloor() == null) {
      Double placeX = place.getX();
      Double placeY = place.getY();
      if (placeX != null && placeY != null && !placeX.isNaN()) {
        x = placeX;
        y = placeY;
        otherPlace = null;
      }
    }
  }
}
