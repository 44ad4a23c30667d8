package dev.wayfield.map.mesh;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The pieces of one polygon, and how they join. Pieces and their sides are numbered from 0, as
 * those of a {@link NavMesh} are. It is immutable.
 */
public final class CutPolygon {
  /** Up to this many pieces are as quickly tried one by one. */
  private static final int MAX_UNINDEXED_PIECES = 16;

  private record Step(Point2 from, Point2 to) {}

  final int[] firstSide;
  final Point2[] sideStart;

  /** The side across each one, or {@link NavMesh#NONE} on the polygon's rim. */
  final int[] twin;

  /** For each side of the polygon, the sides of pieces that lie on it, in order. */
  final int[][] rim;

  final Point2[] centre;
  private final Ground[] ground;
  private final @Nullable BoxIndex boxes;

  /** {@code rimSeams} are those of the polygon's own sides. */
  CutPolygon(List<Piece> pieces, List<Seam> rimSeams) {
    keepCornersInUse(pieces);
    firstSide = new int[pieces.size() + 1];
    List<Step> sides = new ArrayList<>();
    Map<Seam, IntList> onRim = new HashMap<>();
    rimSeams.forEach(seam -> onRim.put(seam, new IntArrayList(2)));
    for (int i = 0; i < pieces.size(); i++) {
      addSides(pieces.get(i), sides, onRim);
      firstSide[i + 1] = sides.size();
    }
    sideStart = sides.stream().map(Step::from).toArray(Point2[]::new);
    twin = pair(sides);
    rim =
        rimSeams.stream()
            .map(seam -> inOrder(requireNonNull(onRim.get(seam)), seam))
            .toArray(int[][]::new);
    centre = pieces.stream().map(piece -> piece.centre).toArray(Point2[]::new);
    ground = pieces.stream().map(piece -> piece.ground).toArray(Ground[]::new);
    boxes =
        pieces.size() <= MAX_UNINDEXED_PIECES
            ? null
            : new BoxIndex(IntStream.range(0, pieces.size()), piece -> pieces.get(piece).bounds);
  }

  public int pieceCount() {
    return ground.length;
  }

  public Ground ground(int piece) {
    return ground[piece];
  }

  /** A piece's corners, anticlockwise. */
  public List<Point2> corners(int piece) {
    return Arrays.asList(sideStart).subList(firstSide[piece], firstSide[piece + 1]);
  }

  /** Visits the pieces whose bounding boxes overlap this one, in order. */
  void forEachNear(Envelope box, IntConsumer visitor) {
    if (boxes != null) {
      boxes.overlapping(box).forEach(visitor);
      return;
    }
    for (int piece = 0; piece < pieceCount(); piece++) {
      if (BoxIndex.box(corners(piece)).intersects(box)) {
        visitor.accept(piece);
      }
    }
  }

  /** Splits that were undone have left corners on the seams. */
  private static void keepCornersInUse(List<Piece> pieces) {
    pieces.forEach(piece -> piece.seams.forEach(Seam::clear));
    for (Piece piece : pieces) {
      for (int i = 0; i < piece.corners.size(); i++) {
        piece.seam(i).add(piece.corner(i));
        piece.seam(i).add(piece.corner(i + 1));
      }
    }
  }

  /** A side is divided at each corner of the pieces across it, so that it has one neighbour. */
  private static void addSides(Piece piece, List<Step> sides, Map<Seam, IntList> onRim) {
    for (int i = 0; i < piece.corners.size(); i++) {
      IntList rimSides = onRim.get(piece.seam(i));
      if (rimSides != null) {
        rimSides.add(sides.size());
      }
      Point2 from = piece.corner(i);
      for (Point2 corner : piece.seam(i).between(from, piece.corner(i + 1))) {
        sides.add(new Step(from, corner));
        from = corner;
      }
      sides.add(new Step(from, piece.corner(i + 1)));
    }
  }

  private static int[] pair(List<Step> sides) {
    Object2IntMap<Step> numbers = new Object2IntOpenHashMap<>(sides.size());
    numbers.defaultReturnValue(NavMesh.NONE);
    for (int side = 0; side < sides.size(); side++) {
      numbers.put(sides.get(side), side);
    }
    return sides.stream().mapToInt(side -> numbers.getInt(new Step(side.to, side.from))).toArray();
  }

  private int[] inOrder(IntList sides, Seam seam) {
    sides.sort(
        (one, other) ->
            Double.compare(seam.position(sideStart[one]), seam.position(sideStart[other])));
    return sides.toIntArray();
  }
}
