package dev.wayfield.formats.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Finds where lines meet: at vertices that are equal but for rounding, and where one ends on
 * another. Lines that only cross do not meet, and nor do those at different heights.
 */
final class LineJunctions {
  /** Just under the step of coordinates with seven decimals, which is about a centimetre. */
  private static final double TOLERANCE_DEGREES = 0.99e-7;

  private static final double TOLERANCE_OF_EXTENT = 1e-7;
  private static final double HEIGHT_TOLERANCE = 0.5;
  private static final int TOLERANCES_PER_BUCKET = 64;

  /** A node, with the first line that had it. */
  static final class Vertex {
    final int id;
    final Coordinate at;
    private GeoJsonLine line;
    private boolean isEnd;

    private Vertex(int id, Coordinate at, GeoJsonLine line) {
      this.id = id;
      this.at = at;
      this.line = line;
    }
  }

  private record Bucket(long column, long row) {}

  private final boolean geographic;
  private final double tolerance;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Bucket, List<Vertex>> buckets = new HashMap<>();
  private final List<List<Vertex>> paths = new ArrayList<>();

  LineJunctions(List<GeoJsonLine> lines, boolean geographic, Envelope bounds) {
    this.geographic = geographic;
    tolerance =
        geographic
            ? TOLERANCE_DEGREES
            : Math.max(bounds.maxExtent() * TOLERANCE_OF_EXTENT, Double.MIN_NORMAL);
    List<List<Vertex>> welded = lines.stream().map(this::weld).toList();
    var ends = new STRtree();
    vertices.stream()
        .filter(vertex -> vertex.isEnd)
        .forEach(end -> ends.insert(new Envelope(end.at), end));
    for (int i = 0; i < lines.size(); i++) {
      paths.add(withEndsOnIt(lines.get(i), welded.get(i), ends));
    }
  }

  /** In the order of the file. */
  List<Vertex> vertices() {
    return vertices;
  }

  /** The vertices that the line with this index passes. None comes twice in a row. */
  List<Vertex> path(int line) {
    return paths.get(line);
  }

  private List<Vertex> weld(GeoJsonLine line) {
    List<Vertex> path = new ArrayList<>();
    int last = line.points().size() - 1;
    for (int i = 0; i <= last; i++) {
      Vertex vertex = vertexAt(line.points().get(i), line, i == 0 || i == last);
      if (path.isEmpty() || !path.get(path.size() - 1).equals(vertex)) {
        path.add(vertex);
      }
    }
    return path;
  }

  private Vertex vertexAt(Coordinate point, GeoJsonLine line, boolean isEnd) {
    var at = new Coordinate(geographic ? LonLat.wrap(point.x) : point.x, point.y, point.z);
    Vertex vertex = find(at, line, isEnd);
    if (vertex == null && geographic && Math.abs(at.x) >= 180 - tolerance) {
      vertex = find(new Coordinate(at.x - Math.copySign(360, at.x), at.y, at.z), line, isEnd);
    }
    if (vertex == null) {
      vertex = new Vertex(vertices.size(), at, line);
      vertices.add(vertex);
      buckets
          .computeIfAbsent(new Bucket(bucketOf(at.x), bucketOf(at.y)), unused -> new ArrayList<>(1))
          .add(vertex);
    }
    // A lift or a line with no level must not join all the floors that lie under its end.
    if (vertex.line.levels().size() != 1 && line.levels().size() == 1) {
      vertex.line = line;
    }
    vertex.isEnd |= isEnd;
    return vertex;
  }

  private @Nullable Vertex find(Coordinate at, GeoJsonLine line, boolean isEnd) {
    for (long column = bucketOf(at.x - tolerance); column <= bucketOf(at.x + tolerance); column++) {
      for (long row = bucketOf(at.y - tolerance); row <= bucketOf(at.y + tolerance); row++) {
        for (Vertex known : buckets.getOrDefault(new Bucket(column, row), List.of())) {
          // A bridge joins the roads at its ends, but not one that passes under its middle.
          if (known.at.distance(at) <= tolerance
              && isLevel(known.at.z, at.z)
              && known.line.sharesLevelWith(line)
              && (isEnd || known.isEnd || known.line.layer().equals(line.layer()))) {
            return known;
          }
        }
      }
    }
    return null;
  }

  private long bucketOf(double coordinate) {
    // Clamped, so that the loops over buckets end for any coordinate.
    return (long)
        Math.max(
            -0x1p60, Math.min(0x1p60, Math.floor(coordinate / tolerance / TOLERANCES_PER_BUCKET)));
  }

  /** A missing height fits any. */
  private static boolean isLevel(double one, double other) {
    return !(Math.abs(one - other) > HEIGHT_TOLERANCE);
  }

  private List<Vertex> withEndsOnIt(GeoJsonLine line, List<Vertex> path, STRtree ends) {
    List<Vertex> split = new ArrayList<>(path.subList(0, 1));
    for (int i = 1; i < path.size(); i++) {
      Coordinate from = path.get(i - 1).at;
      Coordinate to = path.get(i).at;
      SortedMap<Double, Vertex> between = new TreeMap<>();
      // A segment over longitude 180 is searched once from each side.
      double turn = geographic && Math.abs(to.x - from.x) > 180 ? Math.copySign(360, from.x) : 0;
      findEnds(line, from, new Coordinate(to.x + turn, to.y, to.z), ends, between);
      if (turn != 0) {
        findEnds(line, new Coordinate(from.x - turn, from.y, from.z), to, ends, between);
      }
      split.addAll(between.values());
      split.add(path.get(i));
    }
    return split;
  }

  private void findEnds(
      GeoJsonLine line,
      Coordinate from,
      Coordinate to,
      STRtree ends,
      Map<Double, Vertex> byFraction) {
    var segment = new LineSegment(from, to);
    var near = new Envelope(from, to);
    near.expandBy(tolerance);
    ends.query(
        near,
        item -> {
          var end = (Vertex) item;
          double fraction = segment.projectionFactor(end.at);
          if (fraction > 0
              && fraction < 1
              && segment.distance(end.at) <= tolerance
              && Math.min(end.at.distance(from), end.at.distance(to)) > tolerance
              && isLevel(end.at.z, from.z + (to.z - from.z) * fraction)
              && end.line.sharesLevelWith(line)
              && end.line.layer().equals(line.layer())) {
            byFraction.put(fraction, end);
          }
        });
  }
}
