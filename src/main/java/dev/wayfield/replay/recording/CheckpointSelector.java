package dev.wayfield.replay.recording;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.CheckpointPiece;
import java.util.ArrayList;
import java.util.List;

/**
 * Picks the checkpoint that a recording starts from, as the pieces of all go by: the last one
 * before the wanted time, or else the first that the journal still reaches.
 */
final class CheckpointSelector {
  private final long oldestOffset;
  private final long fromTime;
  private final long endOffset;
  private List<CheckpointPiece> growing = new ArrayList<>();
  private List<CheckpointPiece> best = List.of();
  private int revision = Planner.REVISION;

  CheckpointSelector(long oldestOffset, long fromTime, long endOffset) {
    this.oldestOffset = oldestOffset;
    this.fromTime = fromTime;
    this.endOffset = endOffset;
  }

  /** Says whether later pieces can matter. */
  boolean take(CheckpointPiece piece) {
    if (piece.getOffset() >= endOffset) {
      return false;
    }
    if (piece.getIndex() == 0) {
      growing = new ArrayList<>();
    }
    boolean better =
        piece.getOffset() >= oldestOffset && (best.isEmpty() || piece.getTime() <= fromTime);
    if (better && piece.getIndex() == growing.size()) {
      growing.add(piece);
      if (piece.getLast()) {
        best = growing;
        revision = piece.getRevision();
      }
    } else if (!best.isEmpty() && piece.getRevision() != Planner.REVISION) {
      revision = piece.getRevision();
    }
    return true;
  }

  /**
   * The chosen checkpoint's pieces; none if there is none, or the journal's own start is better.
   */
  List<CheckpointPiece> best() {
    // Retention may take the early checkpoints before it takes any of the journal.
    boolean needlesslyLate =
        oldestOffset == 0
            && !best.isEmpty()
            && best.get(0).getOffset() > 0
            && best.get(0).getTime() > fromTime;
    return needlesslyLate ? List.of() : best;
  }

  /**
   * The revision that ran from there on; if several did, one that is not this program's. Every
   * start of a planner writes a checkpoint, so none is missed.
   */
  int revision() {
    return revision;
  }
}
