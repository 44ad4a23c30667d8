package dev.wayfield.tools.web.stream;

import java.util.Collections;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * The partitions of the answer topics, in a fixed order. A partition's place in it is its
 * <em>slot</em>, which indexes every array of offsets.
 *
 * @param identity a hash of the topics' ids, which tells them from other topics of the same names
 */
record AnswerPartitions(int identity, List<TopicPartition> partitions, List<AnswerTopic> topics) {
  int size() {
    return partitions.size();
  }

  TopicPartition partition(int slot) {
    return partitions.get(slot);
  }

  AnswerTopic topic(int slot) {
    return topics.get(slot);
  }

  int count(AnswerTopic topic) {
    return Collections.frequency(topics, topic);
  }

  int firstSlot(AnswerTopic topic) {
    return topics.indexOf(topic);
  }

  int slotOf(TopicPartition partition) {
    return partitions.indexOf(partition);
  }
}
