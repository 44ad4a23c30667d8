package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Place;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** The geometry of a map as it was defined: numbered places, and the links between them. */
interface ReferenceLayout {
  /** What {@link #locate} gives for a place that is not on the map. */
  int NOWHERE = -1;

  /**
   * One direction of a graph's edge, or a step between two cells.
   *
   * @param length its cost before any factor
   * @param beside the two cells that a diagonal step passes between
   */
  record Link(int id, int from, int to, double length, double width, List<Integer> beside) {}

  /** What an area takes. */
  record Region(BitSet places, BitSet links) {

    boolean scales(Link link) {
      return places.get(link.to()) || links.get(link.id());
    }
  }

  int size();

  List<Link> links();

  List<Link> linksFrom(int place);

  int locate(Place place);

  /** A place as answers write it. */
  Place place(int place);

  /** The straight distance, or NaN where there are no coordinates. */
  double distance(Place from, int to);

  /** The part of an area that lies on the map. */
  Region region(Area area);

  /** Whether every place and edge that an area names is on the map. */
  boolean holds(Area area);

  boolean startsAsWall(int place);

  double startingFactor(Link link);

  /** The places where an agent of this radius cannot stand, given those that are closed. */
  BitSet tooTight(BitSet closed, double radius);

  /** Whether a link can be passed while only the given places are open. */
  boolean clearsCorners(Link link, IntPredicate open);

  static Path2D outline(List<Place> corners) {
    var outline = new Path2D.Double();
    outline.moveTo(corners.get(0).getX(), corners.get(0).getY());
    corners.forEach(corner -> outline.lineTo(corner.getX(), corner.getY()));
    outline.closePath();
    return outline;
  }

  static Rectangle2D outline(Box box) {
    var outline = new Rectangle2D.Double();
    outline.setFrameFromDiagonal(box.getX0(), box.getY0(), box.getX1(), box.getY1());
    return outline;
  }
}
