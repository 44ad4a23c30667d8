package dev.wayfield.map.mesh;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.locationtech.jts.geom.Envelope;

/**
 * Cuts one polygon of a mesh into convex pieces, by binary space partitioning. Each side of a patch
 * splits the pieces that it passes through. Every piece is then inside or outside the patch, and
 * its centre tells which.
 *
 * <p>Unlike an overlay and a triangulation, this cannot fail on shapes that almost coincide. That
 * matters, because an expiry re-cuts a polygon and cannot be refused.
 */
public final class PolygonCutter {
  private final NavMesh mesh;
  private final Piece root;

  /** The whole tree, with each piece before its halves. */
  private final List<Piece> pieces = new ArrayList<>();

  public PolygonCutter(NavMesh mesh, int polygon, Ground ground) {
    this.mesh = mesh;
    List<Seam> rim = new ArrayList<>();
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      rim.add(new Seam(mesh.start(side), mesh.end(side)));
    }
    root = new Piece(mesh.corners(polygon), rim, ground);
    pieces.add(root);
  }

  /** How many pieces there are now. */
  public int pieceCount() {
    return (pieces.size() + 1) / 2;
  }

  /** Cuts along the borders of patches. It stops soon after there are more than so many pieces. */
  public void cutAlong(List<Patch> patches, int maxPieces) {
    for (int index : spread(patches.size())) {
      cutAlong(patches.get(index), ground -> pieceCount() <= maxPieces);
    }
  }

  /** Changes the ground under a patch that has been cut along. */
  public void fill(Patch patch, UnaryOperator<Ground> change) {
    forEachIn(patch, piece -> piece.ground = change.apply(piece.ground));
  }

  /** The pieces under a patch that has been cut along, each as its centre. */
  public List<Point2> piecesIn(Patch patch) {
    List<Point2> centres = new ArrayList<>();
    forEachIn(patch, piece -> centres.add(piece.centre));
    return centres;
  }

  /** Marks the ground in some margins. Margins overlap a lot, so it cuts only unmarked ground. */
  public void addMargins(List<Margin> margins) {
    for (int index : spread(margins.size())) {
      Margin margin = margins.get(index);
      cutAlong(margin.patch(), ground -> !ground.near(margin.obstacle()).equals(ground));
      fill(margin.patch(), ground -> ground.near(margin.obstacle()));
    }
  }

  /** Undoes the splits that part equal ground, and gives the result. */
  public CutPolygon finish() {
    for (int i = pieces.size() - 1; i >= 0; i--) {
      Piece piece = pieces.get(i);
      if (!piece.isLeaf()) {
        Piece one = piece.halves.get(0);
        Piece other = piece.halves.get(1);
        if (one.isLeaf() && other.isLeaf() && one.ground.equals(other.ground)) {
          piece.ground = one.ground;
          piece.halves = List.of();
        }
      }
    }
    return new CutPolygon(leavesNear(root.bounds), root.seams);
  }

  private void cutAlong(Patch patch, Predicate<Ground> needsCut) {
    List<Point2> corners = patch.corners();
    for (int index : spread(corners.size())) {
      Point2 from = corners.get(index);
      Point2 to = corners.get((index + 1) % corners.size());
      if (from.distanceTo(to) > mesh.epsilon()) {
        var splitter = new PieceSplitter(from, to, mesh);
        for (Piece piece : leavesNear(BoxIndex.box(from, to))) {
          if (needsCut.test(piece.ground)) {
            piece.halves = splitter.split(piece);
            pieces.addAll(piece.halves);
          }
        }
      }
    }
  }

  private void forEachIn(Patch patch, Consumer<Piece> visitor) {
    Predicate<Point2> inside = patch.inside();
    for (Piece piece : leavesNear(patch.bounds())) {
      if (inside.test(piece.centre)) {
        visitor.accept(piece);
      }
    }
  }

  private List<Piece> leavesNear(Envelope box) {
    List<Piece> leaves = new ArrayList<>();
    Deque<Piece> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Piece piece = waiting.pop();
      if (piece.bounds.intersects(box)) {
        if (piece.isLeaf()) {
          leaves.add(piece);
        } else {
          piece.halves.forEach(waiting::push);
        }
      }
    }
    return leaves;
  }

  /**
   * The numbers below a count, in bit-reversed order. Cutting along a row of crates, or round a
   * circle, in their own order would make the tree as deep as they are many.
   */
  private static int[] spread(int count) {
    int unusedBits = Integer.numberOfLeadingZeros(Math.max(1, count - 1));
    int[] order = new int[count];
    for (int i = 0, found = 0; found < count; i++) {
      int reversed = Integer.reverse(i) >>> unusedBits;
      if (reversed < count) {
        order[found++] = reversed;
      }
    }
    return order;
  }
}
