package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The pieces into which some polygons of a mesh are cut, and their numbers as nodes. A polygon's
 * first piece keeps its number, and all other pieces follow the last polygon. So the numbers depend
 * only on the present cuts. It is immutable.
 */
public final class CutMesh {
  private final int polygonCount;

  /** Null for a polygon that is not cut. It is empty if none ever was. */
  private final @Nullable CutPolygon[] cuts;

  /** The node of each polygon's second piece. */
  private final int[] secondNode;

  /** The polygon of each node that follows the last polygon. */
  private final int[] polygonOfLater;

  /** A mesh with no cuts. */
  CutMesh(int polygonCount) {
    this(polygonCount, new CutPolygon[0]);
  }

  private CutMesh(int polygonCount, @Nullable CutPolygon[] cuts) {
    this.polygonCount = polygonCount;
    this.cuts = cuts;
    secondNode = new int[cuts.length];
    var later = new IntArrayList();
    for (int polygon = 0; polygon < cuts.length; polygon++) {
      secondNode[polygon] = polygonCount + later.size();
      for (int piece = 1; piece < pieceCount(polygon); piece++) {
        later.add(polygon);
      }
    }
    polygonOfLater = later.toIntArray();
  }

  /** The same mesh with some polygons cut anew. {@code cutOf} gives null for one that is whole. */
  public CutMesh with(int[] polygons, IntFunction<@Nullable CutPolygon> cutOf) {
    @Nullable CutPolygon[] changed = null;
    for (int polygon : polygons) {
      CutPolygon cut = cutOf.apply(polygon);
      if (cut != null || cut(polygon) != null) {
        changed = changed == null ? Arrays.copyOf(cuts, polygonCount) : changed;
        changed[polygon] = cut;
      }
    }
    return changed == null ? this : new CutMesh(polygonCount, changed);
  }

  public int nodeCount() {
    return polygonCount + polygonOfLater.length;
  }

  /** Whether each polygon is in one piece. */
  public boolean isWhole() {
    return polygonOfLater.length == 0;
  }

  public int pieceCount(int polygon) {
    CutPolygon cut = cut(polygon);
    return cut == null ? 1 : cut.pieceCount();
  }

  public int node(int polygon, int piece) {
    return piece == 0 ? polygon : secondNode[polygon] + piece - 1;
  }

  /** The polygon, as it was defined, of which a node is a piece. */
  public int polygonOf(int node) {
    return node < polygonCount ? node : polygonOfLater[node - polygonCount];
  }

  /** Which piece of its polygon a node is. */
  public int pieceOf(int node) {
    return node < polygonCount ? 0 : node - secondNode[polygonOf(node)] + 1;
  }

  /** Null if the node is a polygon that no patch lies on. */
  public @Nullable Ground ground(int node) {
    CutPolygon cut = cut(polygonOf(node));
    return cut == null ? null : cut.ground(pieceOf(node));
  }

  public void forEachPiece(int polygon, IntConsumer nodes) {
    for (int piece = 0; piece < pieceCount(polygon); piece++) {
      nodes.accept(node(polygon, piece));
    }
  }

  /** Visits at least the pieces of a polygon that reach into a box. */
  public void forEachPieceNear(int polygon, Envelope box, IntConsumer nodes) {
    CutPolygon cut = cut(polygon);
    if (cut == null) {
      nodes.accept(polygon);
    } else {
      cut.forEachNear(box, piece -> nodes.accept(node(polygon, piece)));
    }
  }

  /** Null unless the polygon is in several pieces. */
  @Nullable CutPolygon split(int polygon) {
    return pieceCount(polygon) > 1 ? cuts[polygon] : null;
  }

  private @Nullable CutPolygon cut(int polygon) {
    return cuts.length == 0 ? null : cuts[polygon];
  }
}
