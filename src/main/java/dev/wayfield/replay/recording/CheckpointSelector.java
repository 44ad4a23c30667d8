package dev.wayfield.replay.recording;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.CheckpointPiece;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the pieces of all checkpoints in order, and picks the one that a recording starts from.
 * That is the last one before the wanted time, or else the first whose journal entries still exist.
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

  /** Returns false once no later piece can change the choice. */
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
    // Retention may delete the early checkpoints while the journal is still complete.
    boolean needlesslyLate =
        oldestOffset == 0
            && !best.isEmpty()
            && best.get(0).getOffset() > 0
            && best.get(0).getTime() > fromTime;
    return needlesslyLate ? List.of() : best;
  }

  /**
   * The planner revision from the checkpoint on. If there were several, it is one that differs from
   * ours. Every start of a planner writes a checkpoint, so none is missed.
   */
  int revision() {
    return revision;
  }
}
