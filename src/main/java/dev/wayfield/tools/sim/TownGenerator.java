package dev.wayfield.tools.sim;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Generates the road graph and the plaza. */
final class TownGenerator {
  private static final double BLOCK_METRES = 100;
  private static final int AVENUE_EVERY = 6;
  private static final double AVENUE_METRES_PER_SECOND = 16;
  private static final double STREET_METRES_PER_SECOND = 8;

  private TownGenerator() {}

  /** Straight fast avenues, with crooked streets between them, some missing and some one-way. */
  static MapDefinition roads(int columns, int rows, Random random) {
    List<Node> junctions = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        junctions.add(
            new Node("j" + junctions.size(), metres(column, random), metres(row, random), null));
      }
    }
    List<Edge> roads = new ArrayList<>();
    for (Lattice.Link link : Lattice.links(columns, rows, random)) {
      int index = link.row() * columns + link.column();
      Node here = junctions.get(index);
      Node there = junctions.get(index + (link.rightward() ? 1 : columns));
      if (isAvenue(link.rightward() ? link.row() : link.column())) {
        roads.add(road(here, there, AVENUE_METRES_PER_SECOND, false, 7));
      } else if (link.inSpanningTree() || random.nextInt(5) < 2) {
        roads.add(road(here, there, STREET_METRES_PER_SECOND, false, 3.5));
      } else if (random.nextBoolean()) {
        boolean forward = random.nextBoolean();
        roads.add(
            road(
                forward ? here : there, forward ? there : here, STREET_METRES_PER_SECOND, true, 3));
      }
    }
    return MapDefinition.newBuilder()
        .setGraph(new Graph(junctions, roads, false, List.of(), null))
        .build();
  }

  private static boolean isAvenue(int line) {
    return line % AVENUE_EVERY == AVENUE_EVERY / 2;
  }

  private static double metres(int line, Random random) {
    double jitter = isAvenue(line) ? 0 : (random.nextDouble() - 0.5) / 2;
    return Math.rint((line + jitter) * BLOCK_METRES);
  }

  private static Edge road(Node from, Node to, double speed, boolean oneWay, double width) {
    double dx = Objects.requireNonNull(from.getX()) - Objects.requireNonNull(to.getX());
    double dy = Objects.requireNonNull(from.getY()) - Objects.requireNonNull(to.getY());
    double seconds = Math.rint(Math.sqrt(dx * dx + dy * dy) / speed * 10) / 10;
    return Edges.of(from.getId(), to.getId(), seconds, oneWay, width);
  }

  /** Four-sided buildings, each with a corner in each quarter of its own plot. */
  static MapDefinition plaza(int width, int height, Random random) {
    int plot = 20;
    // A closure takes whole polygons, so they must be about as small as an alley.
    double polygonSize = 6;
    int[][] quarters = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    List<List<Place>> buildings = new ArrayList<>();
    for (int y = plot / 2; y + plot / 2 <= height; y += plot) {
      for (int x = plot / 2; x + plot / 2 <= width; x += plot) {
        List<Place> corners = new ArrayList<>();
        for (int[] quarter : quarters) {
          corners.add(
              point(
                  x + quarter[0] * (4 + random.nextInt(5)),
                  y + quarter[1] * (4 + random.nextInt(5))));
        }
        if (random.nextInt(5) > 0) {
          buildings.add(corners);
        }
      }
    }
    var outline = List.of(point(0, 0), point(width, 0), point(width, height), point(0, height));
    return MapDefinition.newBuilder()
        .setWalkable(new Walkable(outline, buildings, polygonSize))
        .build();
  }

  private static Place point(double x, double y) {
    return Places.at(x, y);
  }
}
