package dev.wayfield.tools.web.stream;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.kafka.io.EventTopic;

/** The topics that a stream reads. Their order is part of a {@link StreamCursor}. */
enum AnswerTopic {
  STEPS("next-step", EventTopic.NEXT_STEPS, NextStep.class),
  PATHS("full-path", EventTopic.FULL_PATHS, FullPath.class),
  QUERY_ANSWERS("query-answer", EventTopic.QUERY_ANSWERS, QueryAnswer.class),
  LETTERS("dead-letter", EventTopic.DEAD_LETTERS, DeadLetter.class);

  /** The {@code type} of its events. */
  final String label;

  final Class<? extends EventRecord> recordClass;
  private final EventTopic topic;

  AnswerTopic(String label, EventTopic topic, Class<? extends EventRecord> recordClass) {
    this.label = label;
    this.topic = topic;
    this.recordClass = recordClass;
  }

  String nameIn(Cluster cluster) {
    return topic.withPrefix(cluster.topics().prefix());
  }

  boolean isKeyedByAgent() {
    return this != QUERY_ANSWERS;
  }

  boolean hasTags() {
    return this != LETTERS;
  }
}
