package dev.wayfield.routing.search.mesh;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.mesh.RandomMeshes;
import dev.wayfield.map.network.NetworkBudget;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.noding.snap.SnappingNoder;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/** A random mesh under random boxes and polygons, and what JTS alone makes of them. */
final class DrawnMesh {
  final MeshLayout layout;
  final LiveMap map;
  private final Random random;
  private final Geometry whole;
  private final List<Edit> permanent = new ArrayList<>();
  private final SortedMap<String, Edit> named = new TreeMap<>();
  private final IntSortedSet pages = new IntAVLTreeSet();

  DrawnMesh(Random random) {
    this.random = random;
    layout = RandomMeshes.mesh(random);
    map = new LiveMap(layout);
    whole = Meshes.union(layout, polygon -> true);
  }

  /** Applies one random edit, which is a factor only if those are wanted. */
  MapDelta edit(boolean factors) {
    String name = "n" + random.nextInt(4);
    Edit.Builder edit = Edit.newBuilder().setArea(area()).setOp(Op.BLOCK);
    switch (random.nextInt(factors ? 8 : 6)) {
      case 0 -> edit.setOp(Op.OPEN);
      case 1 -> edit.setOp(Op.LIFT).setName(name).setArea(null);
      case 2 -> edit.setOp(Op.GOAL).setName(name);
      case 3, 4 -> edit.setName(name);
      case 6 -> edit.setOp(Op.COST).setFactor(1 + random.nextInt(3));
      case 7 -> edit.setOp(Op.COST).setFactor(2 + random.nextInt(3)).setName(name);
      default -> {}
    }
    if (edit.getName() == null) {
      permanent.add(edit.build());
    } else if (edit.getOp() == Op.LIFT) {
      named.remove(name);
    } else {
      named.put(name, edit.build());
    }
    MapDelta delta = map.edit(List.of(edit.build()), 1);
    pages.addAll(IntList.of(delta.pages()));
    return delta;
  }

  /** The same map, from what would be stored of it. */
  LiveMap restored() {
    var copy = new MapViews(layout, new NetworkBudget());
    pages.forEach((int page) -> copy.restorePage(page, map.page(page)));
    copy.restoreNamed(named.values().stream().map(edit -> new StoredEdit(1L, edit)).toList());
    return copy.seenBy(null);
  }

  /** Boxes often share sides and corners with the mesh and each other. Polygons are concave. */
  Area area() {
    Point2 at = random.nextBoolean() ? corner() : point();
    Area.Builder area = Area.newBuilder();
    switch (random.nextInt(6)) {
      case 0 -> area.setPlaces(List.of(layout.place(random.nextInt(layout.nodeCount()))));
      case 1, 2 -> {
        Point2 other = at.plus(new Point2(1 + random.nextInt(6), 1 + random.nextInt(6)).times(0.5));
        area.setBox(new Box(at.x(), at.y(), other.x(), other.y()));
      }
      case 3 -> area.setBox(new Box(at.x() - 4, at.y(), at.x() + 4, at.y() + 0.01));
      default ->
          area.setPolygon(RandomMeshes.star(random, at.x(), at.y(), 0.3, 3, 3 + random.nextInt(7)));
    }
    return area.build();
  }

  Point2 corner() {
    return layout.mesh().start(random.nextInt(layout.mesh().sideCount()));
  }

  Point2 point() {
    int side = random.nextInt(layout.mesh().sideCount());
    return layout
        .mesh()
        .start(side)
        .towards(layout.mesh().end(side), random.nextDouble())
        .towards(layout.mesh().centre(layout.mesh().polygonOf(side)), random.nextDouble());
  }

  /** The open ground, with one more area closed if one is given. */
  Geometry open(Area avoid) {
    Geometry open = whole;
    for (Edit edit : permanent) {
      if (edit.getOp() == Op.BLOCK) {
        open = overlay(open, shape(edit.getArea()), OverlayNG.DIFFERENCE);
      } else if (edit.getOp() == Op.OPEN) {
        open =
            overlay(
                open,
                overlay(whole, shape(edit.getArea()), OverlayNG.INTERSECTION),
                OverlayNG.UNION);
      }
    }
    for (Edit edit : named.values()) {
      if (edit.getOp() == Op.BLOCK) {
        open = overlay(open, shape(edit.getArea()), OverlayNG.DIFFERENCE);
      }
    }
    return avoid == null ? open : overlay(open, shape(avoid), OverlayNG.DIFFERENCE);
  }

  /** The factor at a point. */
  double factor(Point2 at) {
    Geometry point = Meshes.JTS.createPoint(new Coordinate(at.x(), at.y()));
    double factor = 1;
    for (Edit edit : Stream.concat(permanent.stream(), named.values().stream()).toList()) {
      if (edit.getOp() == Op.COST && shape(edit.getArea()).intersects(point)) {
        factor = edit.getFactor() * (edit.getName() == null ? 1 : factor);
      }
    }
    return factor;
  }

  Geometry shape(Area area) {
    Box box = area.getBox();
    if (box != null) {
      return Meshes.shape(Meshes.rectangle(box.getX0(), box.getY0(), box.getX1(), box.getY1()));
    }
    return Meshes.shape(
        area.getPlaces().isEmpty()
            ? area.getPolygon()
            : layout.corners(layout.locate(area.getPlaces().get(0))));
  }

  /** Snapping keeps rounding from leaving hairline gaps where borders coincide. */
  static Geometry overlay(Geometry one, Geometry other, int op) {
    Geometry result = OverlayNG.overlay(one, other, op, new SnappingNoder(1e-8));
    return Meshes.JTS.buildGeometry(PolygonExtracter.getPolygons(result)).buffer(0);
  }

  MapDefinition definition() {
    return MapDefinition.newBuilder()
        .setMesh(
            Meshes.soup(IntStream.range(0, layout.nodeCount()).mapToObj(layout::corners).toList()))
        .build();
  }

  /** The edits that bring its definition to its present state. */
  List<Edit> edits() {
    return Stream.concat(permanent.stream(), named.values().stream()).toList();
  }
}
