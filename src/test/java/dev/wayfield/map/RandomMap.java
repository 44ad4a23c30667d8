package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A seeded live map that can be edited at random. A uniform grid stays uniform. */
public final class RandomMap {
  private static final double[] FACTORS = {0.01, 0.37, 0.5, 1, 1, 2, 3, 7.77, 10_000};

  private final MapKind kind;
  private final Random random;
  private final MapDefinition definition;
  private final LiveMap map;
  private final int[] nodes;
  private final List<Edit> history = new ArrayList<>();

  private RandomMap(MapKind kind, long seed, int maxSide) {
    this.kind = kind;
    // The first numbers from neighbouring seeds are alike, so the seed is scrambled.
    random = new Random(new Random(seed).nextLong());
    definition = kind.generate(random, maxSide);
    map = TestMaps.live(definition);
    nodes = IntStream.range(0, map.layout().nodeCount()).filter(this::isOnMap).toArray();
  }

  /** Runs a check on one map for each seed below {@code seeds}. A failure names its seed. */
  public static void forSeeds(MapKind kind, int seeds, int maxSide, Consumer<RandomMap> check) {
    for (long seed = 0; seed < seeds * Long.getLong("wayfield.seeds.times", 1); seed++) {
      try {
        check.accept(new RandomMap(kind, seed, maxSide));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(kind + ", seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }

  public Random random() {
    return random;
  }

  public MapDefinition definition() {
    return definition;
  }

  public LiveMap map() {
    return map;
  }

  public Network network() {
    return map.network();
  }

  /** The map as it now stands, with nothing derived from it yet. */
  public LiveMap afresh() {
    LiveMap copy = TestMaps.live(definition);
    copy.edit(history, 1);
    return copy;
  }

  public int anyNode() {
    return nodes[random.nextInt(nodes.length)];
  }

  /** From one to {@code max} nodes, open or not, sorted. */
  public int[] someNodes(int max) {
    int count = 1 + random.nextInt(max);
    return IntStream.generate(this::anyNode).limit(count).sorted().distinct().toArray();
  }

  /** Up to {@code count} open nodes. */
  public int[] openNodes(int count) {
    return IntStream.generate(this::anyNode).limit(count).filter(network()::isOpen).toArray();
  }

  /** Applies one edit, mostly of a single place, and gives it. */
  public Edit edit() {
    String name = random.nextInt(3) == 0 ? "overlay" + random.nextInt(3) : null;
    double factor = FACTORS[random.nextInt(FACTORS.length)];
    Op undo = name == null ? Op.OPEN : Op.LIFT;
    Op op = List.of(Op.BLOCK, undo, Op.COST).get(random.nextInt(kind.isUniformGrid() ? 2 : 3));
    var edit =
        Edit.newBuilder()
            .setOp(op)
            .setArea(op == Op.LIFT ? null : anyArea())
            .setFactor(op == Op.COST ? factor : 1)
            .setName(name)
            .build();
    history.add(edit);
    map.edit(List.of(edit), history.size());
    return edit;
  }

  public Area anyArea() {
    Layout layout = map.layout();
    int node = anyNode();
    int shape = random.nextInt(10);
    if (shape < 2 && kind != MapKind.ABSTRACT_GRAPH) {
      int corner = anyNode();
      double bottom = shape == 0 ? layout.y(corner) : layout.y(node);
      Area box = TestMaps.box(layout.x(node), layout.y(node), layout.x(corner), bottom);
      // A box would cut a mesh into other nodes.
      return kind == MapKind.MESH
          ? TestMaps.places(IntStream.of(map.elementsIn(box)).mapToObj(layout::place).toList())
          : box;
    }
    if (shape < 6 && layout instanceof GraphLayout graph && graph.arcs().arcCount() > 0) {
      int arc = random.nextInt(graph.arcs().arcCount());
      var edge =
          new EdgeRef(graph.id(graph.arcs().tail(arc)), graph.id(graph.arcs().head(arc)), null);
      return new Area(List.of(), null, List.of(), List.of(edge), null, null);
    }
    int[] scattered = someNodes(shape == 9 ? 1 + nodes.length / 8 : 1);
    return TestMaps.places(IntStream.of(scattered).mapToObj(layout::place).toList());
  }

  private boolean isOnMap(int node) {
    return !(map.layout() instanceof GridLayout grid)
        || (Math.min(grid.column(node), grid.row(node)) >= 0
            && grid.column(node) < grid.width()
            && grid.row(node) < grid.height());
  }
}
