package dev.wayfield.tools.web.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class StreamCursorTest {
  private static final AnswerPartitions PARTITIONS =
      new AnswerPartitions(
          7,
          List.of(
              new TopicPartition("steps", 0),
              new TopicPartition("steps", 1),
              new TopicPartition("paths", 0),
              new TopicPartition("queries", 0),
              new TopicPartition("letters", 0)),
          List.of(
              AnswerTopic.STEPS,
              AnswerTopic.STEPS,
              AnswerTopic.PATHS,
              AnswerTopic.QUERY_ANSWERS,
              AnswerTopic.LETTERS));

  /** Clients hold ids across an upgrade, so this text must stay readable. */
  @Test
  void keepsItsForm() {
    long[] offsets = {0, 300, 1, 1L << 40, 5};
    String id = "Ag4EANgEAgICgICAgIBAAgo";

    assertThat(StreamCursor.format(PARTITIONS, slot -> offsets[slot])).isEqualTo(id);
    assertThat(StreamCursor.parse(id, PARTITIONS)).isEqualTo(offsets);
  }
}
