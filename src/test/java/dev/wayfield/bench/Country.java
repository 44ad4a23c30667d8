package dev.wayfield.bench;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A generated country: towns on a lattice, each joined to its neighbours by a road or two. Their
 * sizes follow Zipf's law, so a few are cities. Costs are in seconds.
 */
final class Country {
  private static final int JUNCTIONS_PER_TOWN = 500;
  private static final int SMALLEST_SIDE = 8;
  private static final double METRES_APART = 20_000;
  private static final int MOTORWAY_EVERY = 5;

  private record Town(int first, int side) {}

  private final Random random = new Random(1);
  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  private Country() {}

  static MapDefinition of(int junctions) {
    var country = new Country();
    country.build(junctions);
    return Definitions.of(new Graph(country.nodes, country.edges, false, List.of(), null));
  }

  private void build(int junctions) {
    int across = (int) Math.round(Math.sqrt((double) junctions / JUNCTIONS_PER_TOWN));
    List<Double> shares =
        new ArrayList<>(
            IntStream.range(0, across * across).mapToObj(rank -> 1.0 / (rank + 10)).toList());
    Collections.shuffle(shares, random);
    double total = shares.stream().mapToDouble(Double::doubleValue).sum();
    List<Town> towns = new ArrayList<>();
    for (int index = 0; index < shares.size(); index++) {
      int column = index % across;
      int row = index / across;
      int side = (int) Math.round(Math.sqrt(junctions * shares.get(index) / total));
      Town town = addTown(Math.max(SMALLEST_SIDE, side), column, row);
      towns.add(town);
      if (column > 0) {
        join(towns.get(index - 1), town, true, row % MOTORWAY_EVERY == 0);
      }
      if (row > 0) {
        join(towns.get(index - across), town, false, column % MOTORWAY_EVERY == 0);
      }
    }
  }

  private Town addTown(int side, int column, int row) {
    var town = new Town(nodes.size(), side);
    Graph streets = MapGenerator.TOWN.generate(side, side, random.nextLong()).getGraph();
    String prefix = column + "." + row;
    for (Node node : streets.getNodes()) {
      node.setId(prefix + node.getId());
      node.setX(node.getX() + column * METRES_APART);
      node.setY(node.getY() + row * METRES_APART);
      nodes.add(node);
    }
    for (Edge edge : streets.getEdges()) {
      edge.setFrom(prefix + edge.getFrom());
      edge.setTo(prefix + edge.getTo());
      edges.add(edge);
    }
    return town;
  }

  /** A city has more roads out. Some villages have none in this direction. */
  private void join(Town one, Town other, boolean eastward, boolean isMotorway) {
    int roads = isMotorway || random.nextInt(5) > 0 ? 1 + Math.max(one.side, other.side) / 40 : 0;
    for (int road = 0; road < roads; road++) {
      Node from = onBorder(one, one.side - 1, eastward);
      Node to = onBorder(other, 0, eastward);
      double metres = Math.hypot(from.getX() - to.getX(), from.getY() - to.getY());
      double speed = isMotorway && road == 0 ? 33 : 17 + random.nextInt(6);
      edges.add(Edges.of(from.getId(), to.getId(), Math.rint(metres / speed), false, null));
    }
  }

  private Node onBorder(Town town, int line, boolean isColumn) {
    int along = random.nextInt(town.side);
    return nodes.get(town.first + (isColumn ? along * town.side + line : line * town.side + along));
  }
}
