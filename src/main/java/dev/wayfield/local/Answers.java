package dev.wayfield.local;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import java.util.List;

/**
 * What a {@link LocalPlanner} has answered between two polls. Each list is in the order of
 * answering.
 */
public final class Answers {
  private final List<EventRecord> all;

  Answers(List<EventRecord> all) {
    this.all = List.copyOf(all);
  }

  /** An agent may have several. Act on them in order, or on the last. */
  public List<NextStep> nextSteps() {
    return only(NextStep.class);
  }

  public List<FullPath> fullPaths() {
    return only(FullPath.class);
  }

  /** Those of changes that went through {@link LocalPlanner#send}, and of overlays that expired. */
  public List<MapStatus> mapStatuses() {
    return only(MapStatus.class);
  }

  /** Those of queries that went through {@link LocalPlanner#send}. */
  public List<QueryAnswer> queryAnswers() {
    return only(QueryAnswer.class);
  }

  /** The answers of every kind. */
  public List<EventRecord> all() {
    return all;
  }

  private <T> List<T> only(Class<T> type) {
    return all.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
