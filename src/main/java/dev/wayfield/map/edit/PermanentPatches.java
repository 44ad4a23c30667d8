package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Op;
import dev.wayfield.map.mesh.Ground;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Patch;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.mesh.PolygonCutter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What permanent edits have drawn on parts of one mesh polygon, oldest first. Only patches that
 * still make a difference are kept, so it grows with the ground as it is, not with its history.
 */
record PermanentPatches(List<Layer> layers) {
  static final PermanentPatches NONE = new PermanentPatches(List.of());

  private static final int BLOCKS = -1;
  private static final int OPENS = 0;

  /** {@code effect} is {@link #BLOCKS}, {@link #OPENS} or a factor in hundredths. */
  record Layer(Patch patch, int effect) {
    boolean setsFactor() {
      return effect > 0;
    }

    Ground applyTo(Ground ground) {
      return setsFactor()
          ? Ground.of(ground.isWall(), effect)
          : Ground.of(effect == BLOCKS, ground.factor());
    }
  }

  List<Patch> patches() {
    return layers.stream().map(Layer::patch).toList();
  }

  int cornerCount() {
    return layers.stream().mapToInt(layer -> layer.patch.corners().size()).sum();
  }

  /** After an edit that takes these patches of the polygon. */
  PermanentPatches with(ResolvedEdit edit, List<Patch> patches) {
    int effect = edit.op() == Op.COST ? edit.factor() : edit.op() == Op.BLOCK ? BLOCKS : OPENS;
    List<Layer> more = new ArrayList<>(layers);
    patches.forEach(patch -> more.add(new Layer(patch, effect)));
    return new PermanentPatches(more);
  }

  /** After an edit that takes the whole polygon. */
  PermanentPatches coveredBy(ResolvedEdit edit) {
    boolean setsFactor = edit.op() == Op.COST;
    return new PermanentPatches(
        layers.stream().filter(layer -> layer.setsFactor() != setsFactor).toList());
  }

  /** Without the patches that later ones hide, or that only repeat what is under them. */
  PermanentPatches pruned(NavMesh mesh, int polygon, Ground whole) {
    var cutter = new PolygonCutter(mesh, polygon, whole);
    cutter.cutAlong(patches(), Integer.MAX_VALUE);
    Map<Point2, Integer> topWall = new HashMap<>();
    Map<Point2, Integer> topFactor = new HashMap<>();
    for (int i = 0; i < layers.size(); i++) {
      for (Point2 piece : cutter.piecesIn(layers.get(i).patch)) {
        (layers.get(i).setsFactor() ? topFactor : topWall).put(piece, i);
      }
    }
    Map<Point2, Ground> soFar = new HashMap<>();
    List<Layer> kept = new ArrayList<>();
    for (int i = 0; i < layers.size(); i++) {
      Layer layer = layers.get(i);
      List<Point2> pieces = cutter.piecesIn(layer.patch);
      boolean matters = false;
      for (Point2 piece : pieces) {
        Ground under = soFar.getOrDefault(piece, whole);
        int top = requireNonNull((layer.setsFactor() ? topFactor : topWall).get(piece));
        matters |= top == i && !layer.applyTo(under).equals(under);
      }
      if (matters) {
        kept.add(layer);
        pieces.forEach(piece -> soFar.put(piece, layer.applyTo(soFar.getOrDefault(piece, whole))));
      }
    }
    return new PermanentPatches(kept);
  }

  /** For each layer: its effect, its number of corners, and the bits of their coordinates. */
  int[] toPage() {
    var page =
        ByteBuffer.allocate(2 * Integer.BYTES * layers.size() + 2 * Double.BYTES * cornerCount());
    for (Layer layer : layers) {
      page.putInt(layer.effect).putInt(layer.patch.corners().size());
      layer.patch.corners().forEach(corner -> page.putDouble(corner.x()).putDouble(corner.y()));
    }
    int[] ints = new int[page.capacity() / Integer.BYTES];
    page.flip().asIntBuffer().get(ints);
    return ints;
  }

  static PermanentPatches fromPage(int[] ints) {
    var page = ByteBuffer.allocate(ints.length * Integer.BYTES);
    page.asIntBuffer().put(ints);
    List<Layer> layers = new ArrayList<>();
    while (page.hasRemaining()) {
      int effect = page.getInt();
      Point2[] corners = new Point2[page.getInt()];
      Arrays.setAll(corners, unused -> new Point2(page.getDouble(), page.getDouble()));
      layers.add(new Layer(new Patch(List.of(corners)), effect));
    }
    return new PermanentPatches(layers);
  }
}
