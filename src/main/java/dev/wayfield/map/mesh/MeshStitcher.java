package dev.wayfield.map.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joins the pieces of cut polygons, and the polygons that are whole, into one mesh. It only copies
 * and renumbers, except where a piece ends on a shared side: that divides the side across from it.
 *
 * <p>Before that division, sides are <em>drafts</em>. They are numbered polygon by polygon.
 */
final class MeshStitcher {

  /** Part of a shared side: the draft that lies on it in each of the two polygons. */
  private record Joint(int draft, int draftAcross, Point2 start, Point2 end) {}

  private final NavMesh mesh;
  private final CutMesh cuts;
  private final double weldDistance;
  private final int[] firstDraft;
  private final List<Joint> joints = new ArrayList<>();

  /** Into how many more sides than one each draft is divided. */
  private final int[] divisions;

  /** The first side that each draft becomes. */
  private final int[] sideOfDraft;

  private final int[] firstSideOfNode;
  private final Point2[] centre;
  private final Point2[] sideStart;
  private final int[] twin;

  private MeshStitcher(NavMesh mesh, CutMesh cuts) {
    this.mesh = mesh;
    this.cuts = cuts;
    weldDistance = mesh.cutError();
    firstDraft = numberDrafts();
    divisions = new int[firstDraft[mesh.polygonCount()]];
    sideOfDraft = new int[divisions.length];
    firstSideOfNode = new int[cuts.nodeCount() + 1];
    centre = new Point2[cuts.nodeCount()];
    findJoints();
    numberSides();
    sideStart = new Point2[firstSideOfNode[cuts.nodeCount()]];
    twin = new int[sideStart.length];
  }

  static NavMesh stitch(NavMesh mesh, CutMesh cuts) {
    return new MeshStitcher(mesh, cuts).stitch();
  }

  private NavMesh stitch() {
    Arrays.fill(twin, NavMesh.NONE);
    for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
      CutPolygon cut = cuts.split(polygon);
      if (cut == null) {
        copyWhole(polygon);
      } else {
        copyPieces(cut, firstDraft[polygon]);
      }
    }
    int[] jointSides = pairJoints();
    var sides = new HalfEdges(firstSideOfNode, twin);
    for (int i = 0; i < jointSides.length; i++) {
      weld(sides, twin[jointSides[i]], joints.get(i).end());
    }
    return new NavMesh(mesh, cuts, sides, sideStart, centre);
  }

  private int[] numberDrafts() {
    int[] first = new int[mesh.polygonCount() + 1];
    for (int polygon = 0; polygon < mesh.polygonCount(); polygon++) {
      CutPolygon cut = cuts.split(polygon);
      int count =
          cut == null ? mesh.firstSide(polygon + 1) - mesh.firstSide(polygon) : cut.twin.length;
      first[polygon + 1] = first[polygon] + count;
    }
    return first;
  }

  private void findJoints() {
    for (int side = 0; side < mesh.sideCount(); side++) {
      int across = mesh.twin(side);
      if (across > side && !(isWhole(side) && isWhole(across))) {
        addJoints(side, across);
      }
    }
  }

  /** Merges the corners that two polygons have on their shared side. They run opposite ways. */
  private void addJoints(int side, int across) {
    int count = rimCount(side);
    int index = 0;
    int indexAcross = rimCount(across) - 1;
    Point2 origin = mesh.start(side);
    Point2 start = origin;
    while (index < count) {
      boolean isLast = index == count - 1;
      Point2 end = isLast ? mesh.end(side) : rimStart(side, index + 1);
      Point2 endAcross = rimStart(across, indexAcross);
      double lead = origin.distanceTo(endAcross) - origin.distanceTo(end);
      boolean ends = indexAcross == 0 || (!isLast && lead >= -weldDistance);
      boolean endsAcross = isLast || (indexAcross > 0 && lead <= weldDistance);
      var joint =
          new Joint(
              rimDraft(side, index), rimDraft(across, indexAcross), start, ends ? end : endAcross);
      joints.add(joint);
      divisions[joint.draft] += ends ? 0 : 1;
      divisions[joint.draftAcross] += endsAcross ? 0 : 1;
      index += ends ? 1 : 0;
      indexAcross -= endsAcross ? 1 : 0;
      start = joint.end;
    }
  }

  private void numberSides() {
    int side = 0;
    for (int node = 0; node < cuts.nodeCount(); node++) {
      int polygon = cuts.polygonOf(node);
      int piece = cuts.pieceOf(node);
      CutPolygon cut = cuts.split(polygon);
      int first = firstDraft[polygon] + (cut == null ? 0 : cut.firstSide[piece]);
      int end =
          cut == null ? firstDraft[polygon + 1] : firstDraft[polygon] + cut.firstSide[piece + 1];
      for (int draft = first; draft < end; draft++) {
        sideOfDraft[draft] = side;
        side += 1 + divisions[draft];
      }
      firstSideOfNode[node + 1] = side;
      centre[node] = cut == null ? mesh.centre(polygon) : cut.centre[piece];
    }
  }

  private void copyWhole(int polygon) {
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      int copy = sideOfDraft[rimDraft(side, 0)];
      int across = mesh.twin(side);
      sideStart[copy] = mesh.start(side);
      if (across != NavMesh.NONE && isWhole(across)) {
        twin[copy] = sideOfDraft[rimDraft(across, 0)];
      }
    }
  }

  private void copyPieces(CutPolygon cut, int first) {
    for (int side = 0; side < cut.twin.length; side++) {
      int copy = sideOfDraft[first + side];
      sideStart[copy] = cut.sideStart[side];
      if (cut.twin[side] != NavMesh.NONE) {
        twin[copy] = sideOfDraft[first + cut.twin[side]];
      }
    }
  }

  /** Returns each joint's side. The joints of one draft follow each other in the list. */
  private int[] pairJoints() {
    int[] sides = new int[joints.size()];
    int across = 0;
    for (int i = 0; i < sides.length; i++) {
      Joint joint = joints.get(i);
      boolean goesOn = i > 0 && joints.get(i - 1).draft == joint.draft;
      boolean goesOnAcross = i > 0 && joints.get(i - 1).draftAcross == joint.draftAcross;
      sides[i] = goesOn ? sides[i - 1] + 1 : sideOfDraft[joint.draft];
      across =
          goesOnAcross ? across - 1 : sideOfDraft[joint.draftAcross] + divisions[joint.draftAcross];
      twin[sides[i]] = across;
      twin[across] = sides[i];
      sideStart[sides[i]] = joint.start;
      if (across > sideOfDraft[joint.draftAcross]) {
        sideStart[across] = joint.end;
      }
    }
    return sides;
  }

  /** Moves the start of a side to a point, in all the pieces of its polygon that meet there. */
  private void weld(HalfEdges sides, int first, Point2 corner) {
    for (int side = first; side != NavMesh.NONE && !corner.equals(sideStart[side]); ) {
      sideStart[side] = corner;
      side = twin[sides.previous(side)];
    }
  }

  private boolean isWhole(int side) {
    return cuts.split(mesh.polygonOf(side)) == null;
  }

  /** How many drafts lie on a side of the uncut mesh. */
  private int rimCount(int side) {
    int polygon = mesh.polygonOf(side);
    CutPolygon cut = cuts.split(polygon);
    return cut == null ? 1 : cut.rim[side - mesh.firstSide(polygon)].length;
  }

  private int rimDraft(int side, int index) {
    int polygon = mesh.polygonOf(side);
    CutPolygon cut = cuts.split(polygon);
    int local = side - mesh.firstSide(polygon);
    return firstDraft[polygon] + (cut == null ? local : cut.rim[local][index]);
  }

  private Point2 rimStart(int side, int index) {
    int polygon = mesh.polygonOf(side);
    CutPolygon cut = cuts.split(polygon);
    return cut == null
        ? mesh.start(side)
        : cut.sideStart[rimDraft(side, index) - firstDraft[polygon]];
  }
}
