package dev.wayfield.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.Track.Stretch;
import java.util.ArrayList;
import java.util.List;

/**
 * A track cut into legs of one factor each. Within a leg the shortest way is the cheapest. Between
 * legs the cheapest way bends as light does, to cross slow ground more squarely.
 */
final class Legs {
  private static final int SLIDING_ROUNDS = 8;
  private static final int BISECTIONS = 40;

  private final Terrain terrain;
  private final NavMesh mesh;
  private final List<Track> legs = new ArrayList<>();

  private Legs(Terrain terrain, Track track) {
    this.terrain = terrain;
    this.mesh = terrain.mesh();
    List<Stretch> stretches = track.stretches();
    int first = 0;
    for (int i = 1; i <= stretches.size(); i++) {
      if (i == stretches.size()
          || terrain.factor(stretches.get(i).polygon())
              != terrain.factor(stretches.get(first).polygon())) {
        legs.add(pull(track.part(first, i), track.startOf(first), track.startOf(i)));
        first = i;
      }
    }
  }

  static Track refract(Terrain terrain, Track track) {
    Legs legs = new Legs(terrain, track);
    legs.shorten();
    if (legs.legs.size() > 1) {
      for (int round = 0; round < SLIDING_ROUNDS; round++) {
        for (int joint = 1; joint < legs.legs.size(); joint++) {
          legs.slide(joint);
        }
      }
      legs.shorten();
    }
    List<Stretch> joined = legs.legs.stream().flatMap(leg -> leg.stretches().stream()).toList();
    return Track.withTrueCorners(track.start(), joined, terrain.mesh().grain());
  }

  private void shorten() {
    legs.replaceAll(leg -> Shortcuts.shorten(terrain.between(factor(leg), factor(leg)), leg));
  }

  /** Moves the point where two legs meet along its side, to where they cost least. */
  private void slide(int joint) {
    Track before = legs.get(joint - 1);
    Track after = legs.get(joint);
    int side = mesh.sideBetween(before.to().node(), after.from().node());
    Point crossing =
        cheapestCrossing(
            side, before.lastCorner(), factor(before), after.corners().get(1), factor(after));
    Track newBefore = pull(before, before.start(), crossing);
    Track newAfter = pull(after, crossing, after.end());
    if (terrain.cost(newBefore) + terrain.cost(newAfter)
        < terrain.cost(before) + terrain.cost(after)) {
      legs.set(joint - 1, newBefore);
      legs.set(joint, newAfter);
    }
  }

  /** The cost is convex along the side, so bisecting on its slope finds the least. */
  private Point cheapestCrossing(
      int side, Point from, int factorBefore, Point to, int factorAfter) {
    Point start = mesh.start(side);
    Point end = mesh.end(side);
    Point along = end.minus(start);
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      Point point = start.towards(end, middle);
      if (factorBefore * growth(point.minus(from), along)
              + factorAfter * growth(point.minus(to), along)
          < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return start.towards(end, high == 1 ? 1 : low);
  }

  /** How fast a step's length grows as its end moves in a direction. */
  private static double growth(Point step, Point direction) {
    return step.length() == 0 ? 0 : step.dot(direction) / step.length();
  }

  private Track pull(Track leg, Point from, Point to) {
    return Funnel.pull(mesh, leg.corridor(), from, to);
  }

  private int factor(Track leg) {
    return terrain.factor(leg.from().node());
  }
}
