package dev.wayfield.map.mesh;

import dev.wayfield.events.Area;
import dev.wayfield.events.Op;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.Int2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

/** Finds the ground that a shape covers. It selects the polygons that any of that ground is in. */
final class MeshAreaSelector extends AreaSelector {
  /** A cut ignores what is within the tolerance of it, so a shape must be wider to take ground. */
  private static final int MIN_WIDTH_IN_TOLERANCES = 4;

  private final NavMesh mesh;
  private final MeshIndex index;
  private final double minWidth;

  MeshAreaSelector(MeshLayout layout, MeshIndex index) {
    super(layout.locations());
    this.mesh = layout.mesh();
    this.index = index;
    minWidth = MIN_WIDTH_IN_TOLERANCES * mesh.tolerance();
  }

  /** As {@link #select}, but it says which part of each polygon the area takes. */
  MeshCover cover(Area area, Op op, boolean strict) {
    var cover = new MeshCover.Builder();
    for (int polygon : select(Shapes.listedPart(area), op, strict)) {
      if (op == Op.GOAL) {
        cover.addPoint(polygon);
      } else {
        cover.addWhole(polygon);
      }
    }
    Shapes.checkCornerFloors(area);
    if (area.getBox() != null && hasFloor("an area with a box", area.getFloor(), strict)) {
      addBox(Shapes.envelope(area.getBox()), cover);
    }
    if (!area.getPolygon().isEmpty()
        && hasFloor("an area with a polygon", area.getFloor(), strict)) {
      addPolygon(Shapes.polygon(area.getPolygon()), cover);
    }
    return cover.build();
  }

  @Override
  protected void selectBox(Envelope box, @Nullable String floor, IntConsumer visitor) {
    var cover = new MeshCover.Builder();
    addBox(box, cover);
    Arrays.stream(cover.build().polygons()).forEach(visitor);
  }

  @Override
  protected void selectPolygon(Polygon shape, @Nullable String floor, IntConsumer visitor) {
    var cover = new MeshCover.Builder();
    addPolygon(shape, cover);
    Arrays.stream(cover.build().polygons()).forEach(visitor);
  }

  /** The box may have no width or height. */
  private void addBox(Envelope box, MeshCover.Builder cover) {
    var wide = new Envelope(box);
    wide.expandBy(
        Math.max(0, minWidth - box.getWidth()) / 2, Math.max(0, minWidth - box.getHeight()) / 2);
    // Clipping keeps the arithmetic precise for a box that is vastly larger than the mesh.
    if (Shapes.geometry(wide.intersection(index.bounds(minWidth))) instanceof Polygon shape) {
      add(shape, groundUnder(shape), cover);
    }
  }

  private void addPolygon(Polygon drawn, MeshCover.Builder cover) {
    Polygon shape = widened(drawn);
    Int2ObjectSortedMap<List<List<Point2>>> ground = groundUnder(shape);
    if (mesh.hasHeights()) {
      FloorPicker.keepOneFloor(mesh, index, drawn.getCoordinates(), ground);
    }
    add(shape, ground, cover);
  }

  private Polygon widened(Polygon shape) {
    boolean isThin = 2 * shape.getArea() < minWidth * shape.getLength();
    return isThin && shape.buffer(minWidth / 2, 1) instanceof Polygon wide && !wide.isEmpty()
        ? wide
        : shape;
  }

  private void add(
      Polygon shape, Int2ObjectSortedMap<List<List<Point2>>> ground, MeshCover.Builder cover) {
    for (var entry : ground.int2ObjectEntrySet()) {
      int polygon = entry.getIntKey();
      if (entry.getValue().get(0).equals(mesh.corners(polygon))) {
        cover.addWhole(polygon);
      } else {
        cover.addPatch(polygon, patch(shape, polygon));
      }
    }
  }

  /** The convex pieces under a shape, by their polygons. */
  private Int2ObjectSortedMap<List<List<Point2>>> groundUnder(Polygon shape) {
    IntSet crossed = crossedBy(shape.getExteriorRing().getCoordinates());
    var locator = new IndexedPointInAreaLocator(shape.getExteriorRing());
    Int2ObjectSortedMap<List<List<Point2>>> ground = new Int2ObjectRBTreeMap<>();
    for (int polygon : index.overlapping(shape.getEnvelopeInternal())) {
      if (crossed.contains(polygon)) {
        List<List<Point2>> pieces = piecesUnder(patch(shape, polygon), polygon);
        if (!pieces.isEmpty()) {
          ground.put(polygon, pieces);
        }
      } else if (locator.locate(mesh.centre(polygon).coordinate()) != Location.EXTERIOR) {
        ground.put(polygon, List.of(mesh.corners(polygon)));
      }
    }
    return ground;
  }

  private List<List<Point2>> piecesUnder(Patch patch, int polygon) {
    if (patch.corners().isEmpty()) {
      return List.of();
    }
    var cutter = new PolygonCutter(mesh, polygon, Ground.of(false, Factors.ONE));
    cutter.cutAlong(List.of(patch), Integer.MAX_VALUE);
    cutter.fill(patch, ground -> Ground.of(true, Factors.ONE));
    CutPolygon cut = cutter.finish();
    return IntStream.range(0, cut.pieceCount())
        .filter(piece -> cut.ground(piece).isWall())
        .mapToObj(cut::corners)
        .toList();
  }

  private Patch patch(Polygon shape, int polygon) {
    Envelope box = index.box(polygon);
    box.expandBy(minWidth);
    return Patch.clipped(shape.getExteriorRing().getCoordinates(), box);
  }

  private IntSet crossedBy(Coordinate[] ring) {
    IntSet crossed = new IntOpenHashSet();
    for (int i = 1; i < ring.length; i++) {
      Point2 from = Point2.of(ring[i - 1]);
      Point2 to = Point2.of(ring[i]);
      for (int polygon : index.overlapping(BoxIndex.box(from, to))) {
        if (!crossed.contains(polygon) && enters(from, to, polygon)) {
          crossed.add(polygon);
        }
      }
    }
    return crossed;
  }

  private boolean enters(Point2 from, Point2 to, int polygon) {
    double enters = 0;
    double leaves = 1;
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      double fromDepth = from.offsetFrom(mesh.start(side), mesh.end(side));
      double toDepth = to.offsetFrom(mesh.start(side), mesh.end(side));
      if (fromDepth <= 0 && toDepth <= 0) {
        return false;
      }
      if (fromDepth < 0) {
        enters = Math.max(enters, fromDepth / (fromDepth - toDepth));
      } else if (toDepth < 0) {
        leaves = Math.min(leaves, fromDepth / (fromDepth - toDepth));
      }
    }
    return enters <= leaves;
  }
}
