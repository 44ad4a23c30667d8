package dev.wayfield.tools.web.stream;

import dev.wayfield.events.text.Spelling;
import io.javalin.http.BadRequestResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one stream carries: the events of these topics that are for one of the agents, or have one
 * of the tags.
 */
record AnswerFilter(Set<String> agents, Set<String> tags, Set<AnswerTopic> topics) {
  /** With no {@code types}, it takes each that can match. */
  static AnswerFilter of(List<String> agents, List<String> tags, List<String> types) {
    if (agents.isEmpty() && tags.isEmpty()) {
      throw new BadRequestResponse("Give the 'agent' or the 'tag' whose answers you want.");
    }
    Map<String, AnswerTopic> possible = new LinkedHashMap<>();
    for (AnswerTopic topic : AnswerTopic.values()) {
      if ((topic.isKeyedByAgent() && !agents.isEmpty()) || (topic.hasTags() && !tags.isEmpty())) {
        possible.put(topic.label, topic);
      }
    }
    for (String type : types) {
      if (!possible.containsKey(type)) {
        throw new BadRequestResponse(
            "The type '%s' is not in this stream, which can have %s."
                .formatted(Spelling.excerpt(type), String.join(", ", possible.keySet())));
      }
    }
    if (!types.isEmpty()) {
      possible.keySet().retainAll(types);
    }
    return new AnswerFilter(Set.copyOf(agents), Set.copyOf(tags), Set.copyOf(possible.values()));
  }
}
