package game;

import dev.wayfield.events.Place;
import dev.wayfield.local.LocalPlanner;

/** A tile of the level, by column and row. */
record Cell(int x, int y) {
  static Cell of(Place place) {
    return new Cell(place.getX().intValue(), place.getY().intValue());
  }

  Place place() {
    return LocalPlanner.at(x, y);
  }

  @Override
  public String toString() {
    return x + "," + y;
  }
}
