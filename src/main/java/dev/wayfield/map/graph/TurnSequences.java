package dev.wayfield.map.graph;

import dev.wayfield.events.Turn;
import dev.wayfield.events.text.Spelling;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The forbidden and the priced sequences of a graph's nodes, as an Aho-Corasick automaton (1975).
 * It is immutable.
 *
 * <p>A <em>state</em> is the longest end of an agent's way that begins some sequence. A single node
 * is its own state, and longer beginnings are numbered after the nodes. So only the junctions that
 * have sequences get any more states.
 */
public final class TurnSequences {
  public static final long FORBIDDEN = -1;

  private static final int NONE = -1;
  private static final int FREE_MOVES = 100_000;
  private static final int MOVES_PER_PREFIX = 16;

  /** The beginning of a sequence, of two nodes or more. */
  private static final class Prefix {
    final int parent;
    final int node;

    /** The state of its longest proper end. */
    int suffix;

    /** The longest of its ends, itself included, that is a whole sequence. */
    @Nullable Prefix match;

    /** The sequences that are exactly this. */
    List<Rule> rules = List.of();

    Prefix(int parent, int node) {
      this.parent = parent;
      this.node = node;
    }
  }

  /** A sequence's cost in thousandths, or {@link #FORBIDDEN}, and whom it applies to. */
  private record Rule(long cost, int audience) {}

  private final int nodeCount;
  private final EdgeAccess access;
  private final List<Prefix> prefixes = new ArrayList<>();
  private final Long2IntMap children = new Long2IntOpenHashMap();
  private final BitSet firstNodes = new BitSet();
  private final Int2ObjectMap<IntList> prefixesByNode = new Int2ObjectOpenHashMap<>();
  private final IntSet audiences = new IntOpenHashSet();
  private double totalCost;

  TurnSequences(List<Turn> turns, NodeIds nodeIds, GraphEdges edges) {
    nodeCount = nodeIds.count();
    access = edges.access;
    children.defaultReturnValue(NONE);
    List<int[]> sequences = turns.stream().map(turn -> nodes(turn, nodeIds, edges)).toList();
    int[] states = sequences.stream().mapToInt(nodes -> nodes[0]).toArray();
    Arrays.stream(states).forEach(firstNodes::set);

    // Shorter prefixes come first, so the suffix of each exists by the time that it is added.
    var unfinished = new IntArrayList(IntStream.range(0, turns.size()).toArray());
    for (int depth = 1; !unfinished.isEmpty(); depth++) {
      var longer = new IntArrayList();
      for (int index : unfinished) {
        int[] nodes = sequences.get(index);
        states[index] = childOrNew(states[index], nodes[depth]);
        if (depth + 1 < nodes.length) {
          longer.add(index);
        } else {
          addRule(prefix(states[index]), turns.get(index));
        }
      }
      unfinished = longer;
    }
    checkMoves(edges.adjacency);
  }

  /** Each state has a move for every edge of its node, and all are listed in memory. */
  private void checkMoves(Adjacency arcs) {
    long moves = prefixes.stream().mapToLong(prefix -> arcs.leaving().degree(prefix.node)).sum();
    if (moves > FREE_MOVES + (long) MOVES_PER_PREFIX * prefixes.size()) {
      throw new MapException("the graph has too many turns at nodes that have very many edges");
    }
  }

  /** One more than the highest state. */
  public int stateCount() {
    return nodeCount + prefixes.size();
  }

  /** The node at which a state ends. */
  public int nodeOf(int state) {
    return state < nodeCount ? state : prefix(state).node;
  }

  /** The node before that, for a state that is not a single node. */
  public int nodeBefore(int state) {
    return nodeOf(prefix(state).parent);
  }

  /** The states that end at a node, apart from the node itself. Not to be changed. */
  public IntList statesAt(int node) {
    return prefixesByNode.getOrDefault(node, IntList.of());
  }

  /** The state after going on to a node. */
  public int next(int state, int node) {
    int end = state;
    for (; end >= nodeCount; end = prefix(end).suffix) {
      int child = children.get(key(end, node));
      if (child != NONE) {
        return child;
      }
    }
    return firstNodes.get(end) ? children.getOrDefault(key(end, node), node) : node;
  }

  /** The state after passing one node or more. */
  public int stateAfter(IntList trail) {
    return trail.intStream().reduce(this::next).orElseThrow();
  }

  /** The nodes of a state, which is all of an agent's way that still matters. */
  public IntList trail(int state) {
    var nodes = IntArrayList.of(nodeOf(state));
    for (int at = state; at >= nodeCount; at = prefix(at).parent) {
      nodes.add(nodeBefore(at));
    }
    return IntList.of(IntArrays.reverse(nodes.toIntArray()));
  }

  /**
   * What the sequences that end at a state cost together, in thousandths, or {@link #FORBIDDEN}.
   */
  public long cost(int state, Profile profile) {
    long sum = 0;
    for (Prefix match = matchOf(state); match != null; match = matchOf(match.suffix)) {
      for (Rule rule : match.rules) {
        if (access.includes(rule.audience, profile.access())) {
          if (rule.cost == FORBIDDEN) {
            return FORBIDDEN;
          }
          sum += rule.cost;
        }
      }
    }
    return sum;
  }

  public boolean isEmpty() {
    return audiences.isEmpty();
  }

  /** Whether any sequence applies to agents of a profile. */
  public boolean applyTo(Profile profile) {
    return !audiences.isEmpty()
        && audiences.intStream().anyMatch(audience -> access.includes(audience, profile.access()));
  }

  /** The sequences as a definition gives them. */
  public List<Turn> definitions(IntFunction<String> idOfNode) {
    List<Turn> turns = new ArrayList<>();
    for (int state = nodeCount; state < stateCount(); state++) {
      for (Rule rule : prefix(state).rules) {
        Audience audience = access.audienceAt(rule.audience);
        turns.add(
            new Turn(
                trail(state).intStream().mapToObj(idOfNode).toList(),
                rule.cost == FORBIDDEN ? null : (double) rule.cost / GraphEdges.UNITS_PER_COST,
                List.copyOf(audience.only()),
                List.copyOf(audience.except())));
      }
    }
    return turns;
  }

  /** The cost of passing each sequence once, in thousandths. */
  double totalCost() {
    return totalCost;
  }

  private int childOrNew(int parent, int node) {
    int child = children.get(key(parent, node));
    if (child == NONE) {
      child = stateCount();
      var prefix = new Prefix(parent, node);
      prefix.suffix = parent < nodeCount ? node : next(prefix(parent).suffix, node);
      prefix.match = matchOf(prefix.suffix);
      prefixes.add(prefix);
      children.put(key(parent, node), child);
      prefixesByNode.computeIfAbsent(node, (int unused) -> new IntArrayList(2)).add(child);
    }
    return child;
  }

  private void addRule(Prefix whole, Turn turn) {
    Double cost = turn.getCost();
    if (cost != null && !(cost >= 0 && cost <= GraphEdges.MAX_COST)) {
      throw invalid(turn, "costs " + cost + ", outside 0 to " + GraphEdges.MAX_COST);
    }
    var rule =
        new Rule(
            cost == null ? FORBIDDEN : Math.round(cost * GraphEdges.UNITS_PER_COST),
            access.indexOf(Audience.of(turn.getOnly(), turn.getExcept())));
    if (whole.rules.isEmpty()) {
      whole.rules = new ArrayList<>(1);
    }
    whole.rules.add(rule);
    whole.match = whole;
    audiences.add(rule.audience);
    totalCost += (double) Math.max(0, rule.cost);
  }

  private @Nullable Prefix matchOf(int state) {
    return state < nodeCount ? null : prefix(state).match;
  }

  private Prefix prefix(int state) {
    return prefixes.get(state - nodeCount);
  }

  private static long key(int state, int node) {
    return (long) state << 32 | node;
  }

  /** A sequence that skips a node could never be passed, and so would forbid nothing. */
  private static int[] nodes(Turn turn, NodeIds nodeIds, GraphEdges edges) {
    List<String> ids = turn.getNodes();
    if (ids.size() < 3) {
      throw invalid(turn, "needs three nodes or more");
    }
    int[] nodes = ids.stream().mapToInt(nodeIds::node).toArray();
    for (int i = 0; i < nodes.length; i++) {
      if (nodes[i] == Layout.OFF_MAP) {
        throw invalid(turn, "names the unknown node '" + Spelling.excerpt(ids.get(i)) + "'");
      }
      if (i > 0
          && edges.adjacency.firstArc(nodes[i - 1], nodes[i]) < 0
          && edges.adjacency.firstArc(nodes[i], nodes[i - 1]) < 0) {
        throw invalid(turn, "has no edge between its nodes " + i + " and " + (i + 1));
      }
    }
    return nodes;
  }

  private static MapException invalid(Turn turn, String fault) {
    return new MapException(
        "the turn '" + Spelling.excerpt(String.join(", ", turn.getNodes())) + "' " + fault);
  }
}
