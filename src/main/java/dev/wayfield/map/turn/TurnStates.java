package dev.wayfield.map.turn;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Profile;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TurnSequences;
import dev.wayfield.map.graph.UsableEdges;
import dev.wayfield.map.network.JunctionGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the states of a graph for agents of one access, and says which follows which. A node gets
 * only the states that its rules need. It is immutable. In order, they are:
 *
 * <ol>
 *   <li>the nodes themselves, and the beginnings of the graph's {@link TurnSequences};
 *   <li>each step into a node at which the way back is forbidden, or into any if angles have a
 *       price;
 *   <li>at the nodes of {@link DestinationRoads}, two copies of all those, for the other stages.
 * </ol>
 */
public final class TurnStates {
  public static final int FORBIDDEN = -1;
  private static final int NONE = -1;

  private record Kind(int access, boolean pricesAngles) {}

  private record Known(Map<Kind, TurnStates> byKind) {}

  private final GraphLayout graph;
  private final Adjacency arcs;
  private final TurnSequences sequences;
  private final Profile profile;
  private final boolean pricesAngles;
  private final UTurns uTurns;
  private final @Nullable DestinationRoads destinations;

  /** Each step that is a state, from the node left to the node entered. */
  private final Adjacency steps;

  private final int[] stepOfArc;

  private final int firstStep;
  private final int firstCopy;

  /** The states that have copies, sorted. */
  private final int[] copied;

  private @Nullable TurnMoves moves;

  /** The chains of those moves, by whether they run backwards. Only tables need that direction. */
  private final Map<Boolean, JunctionGraph> chains = new ConcurrentHashMap<>();

  static TurnStates of(GraphLayout graph, Profile profile, boolean pricesAngles) {
    return graph
        .derived(Known.class, unused -> new Known(new ConcurrentHashMap<>()))
        .byKind
        .computeIfAbsent(
            new Kind(profile.access(), pricesAngles),
            kind -> new TurnStates(graph, kind, findDestinationRoads(graph, profile)));
  }

  /**
   * States that treat a road for destinations as any other. They tell where an agent can get to,
   * since those roads cut nothing off.
   */
  public static TurnStates withoutStages(GraphLayout graph, Profile profile) {
    return new TurnStates(graph, new Kind(profile.access(), false), null);
  }

  private static @Nullable DestinationRoads findDestinationRoads(
      GraphLayout graph, Profile profile) {
    UsableEdges edges = graph.usableEdges(profile.access());
    return edges.anyIsDestinationOnly()
        ? new DestinationRoads(graph, edges, withoutStages(graph, profile).listMoves())
        : null;
  }

  private TurnStates(GraphLayout graph, Kind kind, @Nullable DestinationRoads destinations) {
    this.graph = graph;
    this.destinations = destinations;
    arcs = graph.arcs();
    sequences = graph.turns();
    profile = new Profile(0, kind.access);
    pricesAngles = kind.pricesAngles;
    uTurns = new UTurns(graph, profile);
    stepOfArc = new int[arcs.arcCount()];
    steps = findSteps(graph.usableEdges(kind.access));
    firstStep = sequences.stateCount();
    firstCopy = firstStep + steps.arcCount();
    copied =
        destinations == null
            ? new int[0]
            : IntStream.range(0, firstCopy)
                .filter(state -> destinations.touches(nodeOf(state)))
                .toArray();
  }

  /** Parallel arcs share a step. */
  private Adjacency findSteps(UsableEdges edges) {
    var remembering = new BitSet();
    for (int arc = 0; arc < stepOfArc.length; arc++) {
      int tail = arcs.tail(arc);
      int head = arcs.head(arc);
      if (edges.includes(arc) && uTurns.forbids(tail, head) && edges.joins(head, tail)) {

        remembering.set(head);
      }
    }
    var tails = new IntArrayList();
    var heads = new IntArrayList();
    int[] lastStepFrom = new int[arcs.nodeCount()];
    Arrays.fill(lastStepFrom, NONE);
    Arrays.fill(stepOfArc, NONE);
    Adjacency.Index entering = arcs.entering();
    for (int node = 0; node < arcs.nodeCount(); node++) {
      int first = tails.size();
      for (int slot = entering.firstSlot(node); slot < entering.firstSlot(node + 1); slot++) {
        int tail = entering.farEnd(slot);
        if ((pricesAngles || remembering.get(node)) && edges.includes(entering.arc(slot))) {
          if (lastStepFrom[tail] < first) {
            lastStepFrom[tail] = tails.size();
            tails.add(tail);
            heads.add(node);
          }
          stepOfArc[entering.arc(slot)] = lastStepFrom[tail];
        }
      }
    }
    return new Adjacency(arcs.nodeCount(), tails.toIntArray(), heads.toIntArray());
  }

  public int count() {
    return firstCopy + 2 * copied.length;
  }

  public int nodeOf(int state) {
    int original = originalOf(state);
    return original < firstStep ? sequences.nodeOf(original) : steps.head(original - firstStep);
  }

  /** The node from which an agent in a state came, or -1 if the state does not say. */
  int nodeBefore(int state) {
    int original = originalOf(state);
    if (original < arcs.nodeCount()) {
      return NONE;
    }
    return original < firstStep ? sequences.nodeBefore(original) : steps.tail(original - firstStep);
  }

  public void forEachAt(int node, IntConsumer visitor) {
    IntConsumer all =
        destinations == null || !destinations.touches(node)
            ? visitor
            : state -> {
              visitor.accept(state);
              visitor.accept(inStage(state, Stage.LEAVING));
              visitor.accept(inStage(state, Stage.ARRIVING));
            };
    all.accept(node);
    sequences.statesAt(node).forEach(all);
    steps.entering().forEachArc(node, step -> all.accept(firstStep + step));
  }

  /** The state after a usable arc that leaves a state's node, or {@link #FORBIDDEN}. */
  public int next(int state, int arc) {
    int head = arcs.head(arc);
    if (nodeBefore(state) == head && uTurns.forbids(head, arcs.tail(arc))) {
      return FORBIDDEN;
    }
    int inSequences = sequences.next(inSequences(state), head);
    Stage stage = destinations == null ? Stage.THROUGH : destinations.after(stageOf(state), arc);
    return stage == null || sequences.cost(inSequences, profile) == TurnSequences.FORBIDDEN
        ? FORBIDDEN
        : after(inSequences, arc, stage);
  }

  /** The state of an agent that has come by a usable arc. */
  int after(int inSequences, int arc, Stage stage) {
    boolean isStep = inSequences < arcs.nodeCount() && stepOfArc[arc] != NONE;
    return inStage(isStep ? firstStep + stepOfArc[arc] : inSequences, stage);
  }

  /** The state of an agent that may leave a node in any direction. */
  int freeAt(int node) {
    return destinations == null ? node : inStage(node, destinations.atNode(node));
  }

  /**
   * Whether no step leads to a state. Such a state is given arcs only while a link touches its
   * node, so that the states along a road form chains.
   */
  boolean isOnlyForLinks(int state) {
    int original = originalOf(state);
    return !pricesAngles && original < arcs.nodeCount() && steps.entering().degree(original) > 0;
  }

  /** Whether a leg may end in a state. */
  boolean mayEndIn(int state) {
    return destinations == null || destinations.mayEnd(stageOf(state), nodeOf(state));
  }

  /** The state that it has in the graph's {@link TurnSequences}. */
  int inSequences(int state) {
    int original = originalOf(state);
    return original < firstStep ? original : steps.head(original - firstStep);
  }

  UTurns uTurns() {
    return uTurns;
  }

  @Nullable DestinationRoads destinations() {
    return destinations;
  }

  public TurnMoves listMoves() {
    return new TurnMoves(this, arcs, graph.usableEdges(profile.access()));
  }

  /** The same, kept for all who route on them. */
  synchronized TurnMoves moves() {
    if (moves == null) {
      moves = listMoves();
    }
    return moves;
  }

  JunctionGraph chains(boolean backwards) {
    return chains.computeIfAbsent(
        backwards, unused -> JunctionGraph.ofMoves(moves().graph(), backwards));
  }

  private int originalOf(int state) {
    return state < firstCopy ? state : copied[(state - firstCopy) / 2];
  }

  private Stage stageOf(int state) {
    if (state < firstCopy) {
      return Stage.THROUGH;
    }
    return (state - firstCopy) % 2 == 0 ? Stage.LEAVING : Stage.ARRIVING;
  }

  private int inStage(int original, Stage stage) {
    return stage == Stage.THROUGH
        ? original
        : firstCopy + 2 * Arrays.binarySearch(copied, original) + (stage == Stage.LEAVING ? 0 : 1);
  }
}
