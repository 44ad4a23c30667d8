package dev.wayfield.routing.hierarchy;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Op;
import dev.wayfield.events.ProfileFilter;
import dev.wayfield.events.Turn;
import dev.wayfield.map.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** Lays random rules of the road on a graph. */
public final class RuledRoads {
  private RuledRoads() {}

  /** Limits U-turns, forbids or prices some turns, and keeps some edges for destinations. */
  public static void addRules(Graph graph, Random random) {
    List<Edge> edges = graph.getEdges();
    Map<String, List<Edge>> leaving = edges.stream().collect(Collectors.groupingBy(Edge::getFrom));
    List<Turn> turns = new ArrayList<>();
    for (Edge edge : edges) {
      edge.setDestinationOnly(random.nextInt(30) == 0);
      List<Edge> onward = leaving.get(edge.getTo());
      if (onward != null && random.nextInt(8) == 0) {
        String last = onward.get(random.nextInt(onward.size())).getTo();
        if (!edge.getFrom().equals(edge.getTo()) && !last.equals(edge.getTo())) {
          turns.add(
              Turn.newBuilder()
                  .setNodes(List.of(edge.getFrom(), edge.getTo(), last))
                  .setCost(random.nextBoolean() ? null : Double.valueOf(1 + random.nextInt(9)))
                  .build());
        }
      }
    }
    graph.setTurns(turns);
    graph.setUTurnsAtJunctions(ProfileFilter.newBuilder().build());
  }

  /** A link between any two nodes, under one of a few names. */
  public static Edit anyLink(Layout layout, Random random) {
    int from = random.nextInt(layout.nodeCount());
    int to = (from + 1 + random.nextInt(layout.nodeCount() - 1)) % layout.nodeCount();
    return Edit.newBuilder()
        .setOp(Op.LINK)
        .setName("link" + random.nextInt(6))
        .setFrom(layout.place(from))
        .setTo(layout.place(to))
        .setCost(1.0 + random.nextInt(4))
        .setOneWay(random.nextBoolean())
        .build();
  }
}
