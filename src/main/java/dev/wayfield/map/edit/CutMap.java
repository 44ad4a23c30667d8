package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Link;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.CutMesh;
import dev.wayfield.map.mesh.Ground;
import dev.wayfield.map.mesh.MeshCover;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Obstacle;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Networks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mesh as the agents of one size see it now. Its nodes are pieces of polygons, each with one
 * state, so whatever works on a map works on it. It cannot be edited.
 */
final class CutMap extends LiveMap {
  /** The name under which the area that a request avoids is cut. No overlay can have it. */
  static final String AVOID = "";

  private final LiveMap uncut;
  private final MeshLayout layout;
  private final CutMesh cuts;

  /** For each kind of obstacle, the pieces that it or a worse one keeps these agents off. */
  private final Map<Obstacle, BitSet> keptOff = new EnumMap<>(Obstacle.class);

  private final Network shared;
  private final Network avoiding;
  private final Network withoutClosures;

  /** {@code avoid} is what the request avoids, if anything. {@code cuts} are cut along it. */
  CutMap(LiveMap map, MeshLayout layout, CutMesh cuts, MeshCover avoid) {
    super(map, layout);
    this.uncut = map;
    this.layout = layout;
    this.cuts = cuts;
    Map<String, IntArrayList> patched = copyGround(map);
    applyUnchecked(
        map.named().values().stream().map(edit -> edit.onPieces(pieces(edit, patched))).toList());
    var avoided = new BitSet();
    pieces(avoid, patched.get(AVOID)).forEach(avoided::set);
    keepOff(Obstacle.WALL, states().walls());
    keepOff(Obstacle.CLOSURE, states().closed());
    avoided.or(states().closed());
    keepOff(Obstacle.AVOIDED, avoided);
    map.named()
        .forEach(
            (name, edit) ->
                states().setLink(name, edit.links().stream().map(this::onPieces).toList()));
    shared = Networks.eroded(layout, states(), states().closed(), keptOff(Obstacle.CLOSURE), true);
    avoiding = Networks.eroded(layout, states(), avoided, keptOff(Obstacle.AVOIDED), false);
    withoutClosures =
        Networks.eroded(layout, states(), states().walls(), keptOff(Obstacle.WALL), false)
            .withoutLinks();
  }

  @Override
  public MeshLayout layout() {
    return layout;
  }

  @Override
  public Profiles profiles() {
    return uncut.profiles();
  }

  CutMesh cuts() {
    return cuts;
  }

  /** The worst obstacle that keeps these agents off a piece. */
  Obstacle obstacleAt(int node) {
    if (!keptOff(Obstacle.AVOIDED).get(node)) {
      return Obstacle.NONE;
    }
    if (!keptOff(Obstacle.CLOSURE).get(node)) {
      return Obstacle.AVOIDED;
    }
    return keptOff(Obstacle.WALL).get(node) ? Obstacle.WALL : Obstacle.CLOSURE;
  }

  @Override
  public boolean isCut() {
    return true;
  }

  /** A place takes its whole polygon, and not just its piece. */
  @Override
  public int[] elementsIn(Area area) {
    IntArrayList pieces =
        pieces(layout.uncut().cover(groundOf(area, false), Op.BLOCK, false), null);
    pieces.addAll(IntList.of(super.elementsIn(area)));
    return IntSets.sortedDistinct(pieces);
  }

  @Override
  public Network network(Profile profile) {
    return shared;
  }

  @Override
  public Network avoiding(Area area, Profile profile) {
    return avoiding;
  }

  @Override
  public Network withoutClosures(Profile profile) {
    return withoutClosures;
  }

  @Override
  public MapDelta edit(List<Edit> edits, long version) {
    throw new UnsupportedOperationException("edit the map that this one was cut from");
  }

  /** Gives each piece its permanent state. Returns the pieces under each name's patches. */
  private Map<String, IntArrayList> copyGround(LiveMap map) {
    Map<String, IntArrayList> patched = new HashMap<>();
    for (int node = 0; node < layout.nodeCount(); node++) {
      Ground ground = cuts.ground(node);
      states().setWall(node, ground == null ? map.isWall(node) : ground.isWall());
      states()
          .setPermanentFactor(node, ground == null ? map.permanentFactor(node) : ground.factor());
      if (ground != null) {
        for (String name : ground.overlays()) {
          patched.computeIfAbsent(name, unused -> new IntArrayList()).add(node);
        }
      }
    }
    return patched;
  }

  private int[] pieces(ResolvedEdit edit, Map<String, IntArrayList> patched) {
    IntArrayList pieces = pieces(edit.cover(), patched.get(edit.name()));
    if (edit.op() == Op.GOAL) {
      Area points = Shapes.listedPart(requireNonNull(edit.edit().getArea()));
      pieces.addAll(IntList.of(layout.areas().select(points, Op.GOAL, false)));
    }
    return IntSets.sortedDistinct(pieces);
  }

  private IntArrayList pieces(MeshCover cover, @Nullable IntArrayList patched) {
    var pieces = patched == null ? new IntArrayList() : patched.clone();
    Arrays.stream(cover.whole()).forEach(polygon -> cuts.forEachPiece(polygon, pieces::add));
    return pieces;
  }

  private Link onPieces(Link link) {
    return Link.on(layout, link.name(), openest(link.from()), openest(link.to()), link.cost());
  }

  /** An end on the rim of an obstacle is outside it. */
  private Snap openest(Snap end) {
    return layout.pieceAt(
        end.node(),
        Point2.of(end),
        piece -> (int) keptOff.values().stream().filter(set -> set.get(piece)).count());
  }

  private void keepOff(Obstacle obstacle, BitSet obstacles) {
    var all = (BitSet) obstacles.clone();
    for (int node = 0; node < layout.nodeCount(); node++) {
      Ground ground = cuts.ground(node);
      if (ground != null && ground.margin().isAtLeast(obstacle)) {
        all.set(node);
      }
    }
    keptOff.put(obstacle, all);
  }

  private BitSet keptOff(Obstacle obstacle) {
    return requireNonNull(keptOff.get(obstacle));
  }
}
