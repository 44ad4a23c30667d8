package dev.wayfield.replay.explain;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.playback.RecordedChanges;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The maps of all planners while a recording is read. */
final class MapHistories {
  private final RecordedChanges changes = new RecordedChanges();
  private final List<MapHistory> byPartition = new ArrayList<>();

  /**
   * Takes the recording's starting states. {@code reader} is shown each planner, with its
   * partition.
   */
  void start(Recording recording, TimelinePrinter printer, ObjIntConsumer<Planner> reader) {
    for (int partition = 0; partition < recording.header().getPartitions(); partition++) {
      var history = new MapHistory(new MemoryStore());
      try {
        history = new MapHistory(recording.startingState(partition));
        reader.accept(new Planner(recording.startingState(partition)), partition);
      } catch (RuntimeException fromAnotherRevision) {
        printer.note(
            "Planner "
                + partition
                + "'s starting state cannot be read, so some causes may go unnamed.");
      }
      byPartition.add(history);
    }
  }

  /** Takes the next step, and returns the map change that it carries or completes. */
  @Nullable MapChange apply(RecordedStep step) {
    MapChange change = changes.take(step);
    if (change != null) {
      of(step.getPartition()).apply(change, ChangeAssembler.version(step.getEntry()));
    }
    return change;
  }

  MapHistory of(int partition) {
    return byPartition.get(partition);
  }
}
