package dev.wayfield.routing.leg;

import dev.wayfield.events.Place;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/**
 * A leg on a grid that goes straight from corner to corner. An offset is the number of lines done,
 * plus the fraction of the next.
 */
public final class SmoothLeg implements Leg {
  /** A point this many cells from a line is still on it, which allows for rounded coordinates. */
  private static final double TOLERANCE_CELLS = 1e-3;

  /** So much of a line's way through a cell keeps rounding from putting a point in the next. */
  private static final double INSIDE = 1e-6;

  private final GridLayout grid;
  private final int[] corners;
  private final double radius;

  /** A leg through these cells, for an agent of this radius. */
  public SmoothLeg(GridLayout grid, int[] corners, double radius) {
    this.grid = grid;
    this.corners = corners;
    this.radius = radius;
  }

  /** Cuts the corners of an open path, wherever that is free and costs no more. */
  public static SmoothLeg of(GridNetwork network, int[] path, double radius) {
    return new SmoothLeg(
        network.layout(), new PathSmoother(network, path, radius).corners(), radius);
  }

  @Override
  public double end() {
    return corners.length - 1;
  }

  /** An agent is on the leg if it stands on one of its lines, or in a cell that one enters. */
  @Override
  public double offsetOf(Snap snap) {
    if (!grid.isSameFloor(snap.node(), corners[0])) {
      return Double.NaN;
    }
    for (int line = corners.length - 1; line >= 0; line--) {
      if (snap.node() == corners[line]) {
        return line;
      }
      if (line > 0) {
        double fraction = fractionOf(snap, line - 1);
        if (!Double.isNaN(fraction) && snap.node() != corners[line - 1]) {
          return line - 1 + Math.min(fraction, 1 - 1e-9);
        }
      }
    }
    return Double.NaN;
  }

  /**
   * A leg may cross itself. An agent at the corner that it was sent to has not come round again.
   */
  @Override
  public double offsetOf(Snap snap, double last) {
    for (int corner = (int) Math.ceil(last); corner <= Math.min(last + 1, end()); corner++) {
      if (snap.node() == corners[corner]) {
        return corner;
      }
    }
    return offsetOf(snap);
  }

  @Override
  public boolean seesNextCorner(Network network, Snap snap, double offset) {
    int line = (int) offset;
    return snap.node() == corners[line]
        || isOnTheLine(snap, line)
        || Double.isFinite(
            new GridLine(grid, snap.node(), corners[line + 1])
                .cost((GridNetwork) network, 0, radius));
  }

  private boolean isOnTheLine(Snap snap, int line) {
    return segment(line).distance(new Coordinate(snap.x(), snap.y()))
        <= TOLERANCE_CELLS * grid.floorAt(corners[0]).resolution();
  }

  private LineSegment segment(int line) {
    return new LineSegment(point(corners[line]), point(corners[line + 1]));
  }

  private double fractionOf(Snap snap, int line) {
    LineSegment segment = segment(line);
    if (isOnTheLine(snap, line)) {
      return segment.segmentFraction(new Coordinate(snap.x(), snap.y()));
    }
    double nearest = segment.segmentFraction(point(snap.node()));
    double[] found = {Double.NaN};
    line(line)
        .forEachCell(
            0,
            (cell, entry, exit) -> {
              if (cell == snap.node() && exit > entry) {
                // A line that clips a cell's corner can be nearest to its centre outside it.
                double margin = INSIDE * (exit - entry);
                found[0] = Math.min(Math.max(nearest, entry + margin), exit - margin);
              }
              return Double.isNaN(found[0]);
            });
    return found[0];
  }

  @Override
  public Leg from(double offset) {
    return new SmoothLeg(grid, Arrays.copyOfRange(corners, (int) offset, corners.length), radius);
  }

  @Override
  public double offsetAfterCut(double offset) {
    return offset % 1;
  }

  @Override
  public Leg withRadius(double other) {
    return new SmoothLeg(grid, corners, other);
  }

  @Override
  public Snap last() {
    return grid.centre(corners[corners.length - 1]);
  }

  @Override
  public double cost(Network network, double offset) {
    double cost = network.isOpen(last().node()) ? 0 : Double.POSITIVE_INFINITY;
    for (int line = (int) offset; line < end(); line++) {
      cost += line(line).cost((GridNetwork) network, Math.max(0, offset - line), radius);
    }
    return cost;
  }

  @Override
  public double length(double offset) {
    double length = 0;
    for (int line = (int) offset; line < end(); line++) {
      length += lengthOf(line, offset);
    }
    return length;
  }

  @Override
  public void addPlaces(double offset, double length, List<Place> places) {
    double along = 0;
    for (int line = (int) offset; line < end(); line++) {
      places.add(grid.place(corners[line + 1]));
      along += lengthOf(line, offset);
      if (along >= length * (1 - 1e-9)) {
        return;
      }
    }
  }

  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    for (int line = (int) offset; line < end(); line++) {
      line(line)
          .forEachCell(
              Math.max(0, offset - line),
              (cell, entry, exit) -> {
                visitor.accept(cell);
                return true;
              });
    }
    visitor.accept(last().node());
  }

  @Override
  public int[] nodes() {
    return corners;
  }

  @Override
  public double[] numbers() {
    return new double[] {radius};
  }

  private double lengthOf(int line, double fromOffset) {
    return line(line).length() * Math.min(1, line + 1 - fromOffset);
  }

  private GridLine line(int index) {
    return new GridLine(grid, corners[index], corners[index + 1]);
  }

  private Coordinate point(int cell) {
    return new Coordinate(grid.x(cell), grid.y(cell));
  }

  @Override
  public int vertexCount() {
    return corners.length;
  }

  @Override
  public double x(int vertex) {
    return grid.x(corners[vertex]);
  }

  @Override
  public double y(int vertex) {
    return grid.y(corners[vertex]);
  }

  @Override
  public int vertexAt(double offset) {
    return (int) offset;
  }

  /** Answers give whole cells, so this is the offset of the cell that the line is in there. */
  @Override
  public double offsetAt(int segment, double fraction, LocalPlane plane) {
    return offsetOf(pointAt(segment + fraction));
  }

  @Override
  public Snap pointAt(double offset) {
    int line = (int) offset;
    int[] found = {corners[line]};
    if (offset > line) {
      line(line)
          .forEachCell(
              offset - line,
              (cell, entry, exit) -> {
                found[0] = cell;
                return exit == entry;
              });
    }
    return grid.centre(found[0]);
  }
}
