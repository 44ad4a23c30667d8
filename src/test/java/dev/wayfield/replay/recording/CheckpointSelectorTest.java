package dev.wayfield.replay.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.CheckpointPiece;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointSelectorTest {
  /**
   * Checkpoints of two pieces lie at the offsets 100, 200 and 300, whose times are ten times that.
   */
  @ParameterizedTest(name = "{4}")
  @CsvSource({
    "0, 2500, 999, 200, the last before the wanted time",
    "0, 9999, 300, 200, none past the end",
    "150, 0, 999, 200, the first that the journal reaches",
    "0, 500, 999, , the start of the journal when the first checkpoint is deleted",
    "350, 0, 999, , none when the journal reaches none"
  })
  void picks(long oldestOffset, long fromTime, long endOffset, Long chosen, String which) {
    var choice = new CheckpointSelector(oldestOffset, fromTime, endOffset);
    LongStream.of(100, 200, 300)
        .boxed()
        .flatMap(offset -> Stream.of(piece(offset, 0), piece(offset, 1)))
        .forEach(choice::take);

    assertThat(choice.best())
        .as(which)
        .isEqualTo(chosen == null ? List.of() : List.of(piece(chosen, 0), piece(chosen, 1)));
  }

  private static CheckpointPiece piece(long offset, int index) {
    return CheckpointPiece.newBuilder()
        .setOffset(offset)
        .setTime(10 * offset)
        .setRevision(Planner.REVISION)
        .setIndex(index)
        .setLast(index == 1)
        .setValues(List.of())
        .build();
  }
}
