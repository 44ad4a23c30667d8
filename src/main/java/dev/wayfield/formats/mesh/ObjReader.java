package dev.wayfield.formats.mesh;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions.UpAxis;
import dev.wayfield.formats.text.LineCursor;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.locationtech.jts.geom.Coordinate;

/** Reads the faces of a Wavefront OBJ model as a navigation mesh. */
public final class ObjReader {
  /** Statements about appearance and grouping, which do not affect where one can walk. */
  private static final Set<String> IGNORED_STATEMENTS =
      Set.of("vt", "vn", "o", "g", "s", "usemtl", "mtllib");

  private final MapSource source;
  private final List<Coordinate> vertices = new ArrayList<>();
  private final List<MeshFaces.Face> faces = new ArrayList<>();

  private ObjReader(MapSource source) {
    this.source = source;
  }

  public static MapDefinition read(MapSource source) throws IOException {
    ObjReader reader = new ObjReader(source);
    try (LineCursor lines = new LineCursor(source)) {
      while (lines.next()) {
        reader.readStatement(lines);
      }
    }
    return reader.build();
  }

  private void readStatement(LineCursor lines) throws IOException {
    String keyword = lines.keyword();
    if (keyword.equals("v")) {
      readVertex(lines, arguments(lines));
    } else if (keyword.equals("f")) {
      readFace(lines, arguments(lines));
    } else if (!keyword.startsWith("#") && !IGNORED_STATEMENTS.contains(keyword)) {
      source.ignore("lines that are neither vertices nor faces");
    }
  }

  /**
   * The words after the keyword, without comments. A line that ends in a backslash continues on the
   * next.
   */
  private static String[] arguments(LineCursor lines) throws IOException {
    StringBuilder text = new StringBuilder(StringUtils.substringBefore(lines.text(), "#"));
    while (text.charAt(text.length() - 1) == '\\' && lines.next()) {
      text.setCharAt(text.length() - 1, ' ');
      text.append(StringUtils.substringBefore(lines.text(), "#"));
    }
    return ArrayUtils.remove(LineCursor.words(text.toString()), 0);
  }

  private void readVertex(LineCursor lines, String[] words) {
    if (words.length < 3) {
      throw lines.error("the vertex has " + words.length + " coordinates", "write 'v X Y Z'");
    }
    FileLimits.checkCount(
        source, lines.number(), vertices.size() + 1L, FileLimits.VERTICES, "vertices");
    vertices.add(
        new Coordinate(
            lines.decimal(words[0], "x"),
            lines.decimal(words[1], "y"),
            lines.decimal(words[2], "z")));
  }

  private void readFace(LineCursor lines, String[] words) {
    if (words.length < 3) {
      throw lines.error("the face has " + words.length + " corners", "give it 3 or more");
    }
    FileLimits.checkCount(source, lines.number(), faces.size() + 1L, FileLimits.FACES, "faces");
    int[] corners = new int[words.length];
    for (int i = 0; i < corners.length; i++) {
      long number = lines.whole(StringUtils.substringBefore(words[i], "/"), "the vertex");
      long index = number < 0 ? vertices.size() + number : number - 1;
      if (index < 0 || index >= vertices.size()) {
        throw lines.error(
            "the face names vertex "
                + quote(words[i])
                + ", but "
                + vertices.size()
                + " come before it",
            "number the vertices from 1");
      }
      corners[i] = (int) index;
    }
    faces.add(new MeshFaces.Face(lines.number(), IntList.of(corners)));
  }

  private MapDefinition build() {
    UpAxis up = source.options().up();
    if (up == null) {
      up = guessUpAxis();
      source.note(
          up == UpAxis.Y ? "took Y as up: a place's x,y is the model's x,z" : "took Z as up");
    }
    if (up == UpAxis.Y) {
      vertices.replaceAll(v -> new Coordinate(v.x, v.z, v.y));
    }
    MeshFaces mesh = new MeshFaces(source, vertices);
    faces.forEach(face -> mesh.add(face.line(), face.corners()));
    return mesh.build();
  }

  /**
   * OBJ does not define an up axis. Floors have their largest projected area when seen from above,
   * so that axis is taken.
   */
  private UpAxis guessUpAxis() {
    double seenAlongY = 0;
    double seenAlongZ = 0;
    for (MeshFaces.Face face : faces) {
      double normalY = 0;
      double normalZ = 0;
      for (int i = 0; i < face.corners().size(); i++) {
        Coordinate a = vertices.get(face.corners().getInt(i));
        Coordinate b = vertices.get(face.corners().getInt((i + 1) % face.corners().size()));
        normalY += (a.z - b.z) * (a.x + b.x);
        normalZ += (a.y - b.y) * (a.x + b.x);
      }
      seenAlongY += Math.abs(normalY);
      seenAlongZ += Math.abs(normalZ);
    }
    return seenAlongZ > seenAlongY ? UpAxis.Z : UpAxis.Y;
  }
}
