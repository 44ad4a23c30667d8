package dev.wayfield.map.mesh;

import static dev.wayfield.map.mesh.Meshes.at;

import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Seeded meshes, rich in what breaks geometry: collinear corners, pinch points and T-junctions. */
public final class RandomMeshes {
  private RandomMeshes() {}

  public static MeshLayout mesh(Random random) {
    List<List<Place>> polygons = new ArrayList<>();
    switch (random.nextInt(4)) {
      case 0 -> lattice(random, 0, polygons);
      case 1 -> lattice(random, 0.2, polygons);
      case 2 -> split(random, 0, 0, 12, 12, polygons);
      default -> {
        return new MeshLayout(NavMesh.of(walkable(random)));
      }
    }
    UnaryOperator<Place> motion = motion(random);
    polygons.replaceAll(corners -> wound(random, corners.stream().map(motion).toList()));
    return Meshes.layout(polygons);
  }

  /** A star or a room, with holes that may overlap each other and stand against its walls. */
  public static Walkable walkable(Random random) {
    boolean room = random.nextBoolean();
    List<Place> outline = room ? Meshes.rectangle(0, 0, 12, 12) : star(random, 6, 6, 7, 11, 12);
    List<List<Place>> holes = new ArrayList<>();
    for (int count = random.nextInt(12); count > 0; count--) {
      int x = random.nextInt(10);
      int y = random.nextInt(10);
      List<Place> hole =
          random.nextInt(3) > 0
              ? Meshes.rectangle(x, y, x + 1 + random.nextInt(3), y + 1 + random.nextInt(3))
              : star(random, x, y, 0.5, 2, 3 + random.nextInt(4));
      if (Meshes.shape(outline).covers(Meshes.shape(hole))) {
        holes.add(hole);
      }
    }
    UnaryOperator<Place> motion = motion(random);
    holes.replaceAll(hole -> wound(random, hole.stream().map(motion).toList()));
    double maxSize = new double[] {0, 0, 2, 1.5 + 3 * random.nextDouble()}[random.nextInt(4)];
    return new Walkable(wound(random, outline.stream().map(motion).toList()), holes, maxSize);
  }

  private static void lattice(Random random, double jitter, List<List<Place>> polygons) {
    int size = 4 + random.nextInt(5);
    Place[][] points = new Place[size + 1][size + 1];
    for (int x = 0; x <= size; x++) {
      for (int y = 0; y <= size; y++) {
        points[x][y] = at(x + jitter * random.nextDouble(), y + jitter * random.nextDouble());
      }
    }
    for (int x = 0; x < size; x++) {
      for (int y = 0; y < size; y++) {
        var quad =
            new ArrayList<>(
                List.of(points[x][y], points[x + 1][y], points[x + 1][y + 1], points[x][y + 1]));
        Collections.rotate(quad, random.nextInt(4));
        if (random.nextBoolean()) {
          polygons.add(quad);
        } else {
          polygons.add(quad.subList(0, 3));
          polygons.add(List.of(quad.get(2), quad.get(3), quad.get(0)));
        }
      }
    }
  }

  private static void split(Random random, int x0, int y0, int x1, int y1, List<List<Place>> out) {
    if ((x1 - x0) * (y1 - y0) <= 1 + random.nextInt(8)) {
      out.add(Meshes.rectangle(x0, y0, x1, y1));
    } else if (x1 - x0 > y1 - y0) {
      int cut = random.nextInt(x0 + 1, x1);
      split(random, x0, y0, cut, y1, out);
      split(random, cut, y0, x1, y1, out);
    } else {
      int cut = random.nextInt(y0 + 1, y1);
      split(random, x0, y0, x1, cut, out);
      split(random, x0, cut, x1, y1, out);
    }
  }

  public static List<Place> star(
      Random random, double x, double y, double near, double far, int corners) {
    List<Place> ring = new ArrayList<>();
    for (int i = 0; i < corners; i++) {
      double angle = 2 * Math.PI * (i + 0.4 * random.nextDouble()) / corners;
      double radius = random.nextDouble(near, far);
      ring.add(at(x + radius * StrictMath.cos(angle), y + radius * StrictMath.sin(angle)));
    }
    return ring;
  }

  /** Nothing, or a turn that makes collinear points inexact, perhaps far from the origin. */
  private static UnaryOperator<Place> motion(Random random) {
    double angle = random.nextBoolean() ? 0 : random.nextDouble(2 * Math.PI);
    double offset = random.nextInt(4) == 0 ? 5e6 : 0;
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    return p ->
        at(offset + (p.getX() * cos - p.getY() * sin), offset + (p.getX() * sin + p.getY() * cos));
  }

  private static List<Place> wound(Random random, List<Place> corners) {
    List<Place> copy = new ArrayList<>(corners);
    if (random.nextBoolean()) {
      Collections.reverse(copy);
    }
    return copy;
  }
}
