package dev.wayfield.formats.mesh;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.LineCursor;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;

/**
 * Reads a Polyanya mesh of version 2 or 3. Wayfield connects any polygons that share a side. Where
 * the file marks a shared side as impassable, a very thin hole is therefore cut along it.
 */
public final class PolyanyaReader {
  /**
   * The hole's width as a fraction of the mesh's size. It must exceed the distance within which
   * vertices are welded.
   */
  private static final double GAP = 1e-5;

  /** Side {@code i} leads from corner {@code i - 1} to corner {@code i}. */
  private record Face(long line, IntList corners, BitSet barredSides) {
    int before(int side) {
      return corners.getInt(Math.floorMod(side - 1, corners.size()));
    }
  }

  private final MapSource source;
  private final LineCursor lines;
  private final List<Coordinate> vertices = new ArrayList<>();
  private final List<Face> faces = new ArrayList<>();
  private String[] words = {};
  private int nextWord;

  private PolyanyaReader(MapSource source, LineCursor lines) {
    this.source = source;
    this.lines = lines;
  }

  public static MapDefinition read(MapSource source) throws IOException {
    try (LineCursor lines = new LineCursor(source)) {
      PolyanyaReader reader = new PolyanyaReader(source, lines);
      reader.readAll();
      return reader.build();
    }
  }

  private void readAll() throws IOException {
    while (lines.next() && !lines.text().matches("(?i)mesh(\\s+\\d.*)?")) {
      source.ignoreTitleLine();
    }
    words = lines.words();
    nextWord = 1;
    long version = whole("the version");
    if (version != 2 && version != 3) {
      throw lines.error("the version is " + version, "convert the mesh to version 2 or 3");
    }
    int vertexCount = count("vertices", FileLimits.VERTICES);
    int faceCount = count("faces", FileLimits.FACES);
    while (vertices.size() < vertexCount) {
      vertices.add(new Coordinate(decimal("a vertex's x"), decimal("a vertex's y")));
      for (int left = version == 2 ? count("faces at a vertex", FileLimits.FACES) : 0;
          left > 0;
          left--) {
        whole("a face at a vertex");
      }
    }
    for (int face = 0; face < faceCount; face++) {
      readFace(version == 2 ? 0 : 1);
    }
    if (nextWord < words.length || lines.next()) {
      throw lines.error("more follows the " + faceCount + " faces of the header", "fix the header");
    }
  }

  /** Version 2 numbers from 0. Version 3 numbers from 1, and says which faces are walkable. */
  private void readFace(int first) throws IOException {
    boolean walkable = first == 0 || whole("a face's flag") != 0;
    int[] corners = new int[count("corners", vertices.size())];
    long line = lines.number();
    if (corners.length < 3) {
      throw lines.error("the face has " + corners.length + " corners", "give it 3 or more");
    }
    for (int i = 0; i < corners.length; i++) {
      long number = whole("a face's vertex");
      if (number < first || number >= vertices.size() + first) {
        String range = first + " to " + (vertices.size() - 1 + first);
        throw lines.error("the face names vertex " + number, "it must be " + range);
      }
      corners[i] = (int) number - first;
    }
    BitSet barred = new BitSet();
    for (int side = 0; side < corners.length; side++) {
      barred.set(side, whole("a face's neighbour") < first);
    }
    if (walkable) {
      faces.add(new Face(line, IntList.of(corners), barred));
    } else {
      source.ignore("faces that are not walkable");
    }
  }

  private MapDefinition build() {
    Map<LineSegment, Integer> facesAlong = new HashMap<>();
    for (Face face : faces) {
      for (int side = 0; side < face.corners.size(); side++) {
        facesAlong.merge(segment(face, side), 1, Integer::sum);
      }
    }
    Envelope bounds = new Envelope();
    vertices.forEach(bounds::expandToInclude);
    MeshFaces mesh = new MeshFaces(source, vertices);
    for (Face face : faces) {
      BitSet toCut = new BitSet();
      face.barredSides.stream()
          .filter(side -> facesAlong.getOrDefault(segment(face, side), 0) > 1)
          .forEach(toCut::set);
      if (toCut.isEmpty()) {
        mesh.add(face.line, face.corners);
      } else {
        source.note("cut hair-thin gaps where walkable faces meet but may not be crossed");
        addWithGaps(mesh, face, toCut, bounds.maxExtent() * GAP);
      }
    }
    return mesh.build();
  }

  /**
   * Splits the face into triangles around its centre, and bends each impassable side slightly
   * inward.
   */
  private void addWithGaps(MeshFaces mesh, Face face, BitSet toCut, double gap) {
    Coordinate centre =
        new Coordinate(
            face.corners.intStream().mapToDouble(v -> vertices.get(v).x).average().orElseThrow(),
            face.corners.intStream().mapToDouble(v -> vertices.get(v).y).average().orElseThrow());
    int centreVertex = addVertex(centre);
    for (int side = 0; side < face.corners.size(); side++) {
      int from = face.before(side);
      if (toCut.get(side)) {
        LineSegment wall = segment(face, side);
        double inward = Math.min(0.5, gap / wall.distancePerpendicular(centre));
        int bend = addVertex(new LineSegment(wall.midPoint(), centre).pointAlong(inward));
        mesh.add(face.line, IntList.of(centreVertex, from, bend));
        from = bend;
      }
      mesh.add(face.line, IntList.of(centreVertex, from, face.corners.getInt(side)));
    }
  }

  private int addVertex(Coordinate vertex) {
    vertices.add(vertex);
    return vertices.size() - 1;
  }

  private LineSegment segment(Face face, int side) {
    LineSegment segment =
        new LineSegment(vertices.get(face.before(side)), vertices.get(face.corners.getInt(side)));
    segment.normalize();
    return segment;
  }

  private int count(String things, int limit) throws IOException {
    long count = whole("the number of " + things);
    FileLimits.checkCount(source, lines.number(), count, limit, things);
    return (int) count;
  }

  private long whole(String meaning) throws IOException {
    return lines.whole(word(meaning), meaning);
  }

  private double decimal(String meaning) throws IOException {
    return lines.decimal(word(meaning), meaning);
  }

  private String word(String meaning) throws IOException {
    while (nextWord >= words.length) {
      if (!lines.next()) {
        throw lines.error("the file ends before " + meaning, "add the rest, or fix the header");
      }
      words = lines.words();
      nextWord = 0;
    }
    return words[nextWord++];
  }
}
