package dev.wayfield.replay.playback;

import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RecordedStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an agent was told, whichever topics it came on.
 *
 * @param path null if no full path was sent
 */
public record RecordedAnswer(
    String agent,
    @Nullable String request,
    long seq,
    @Nullable String map,
    long mapVersion,
    Status status,
    @Nullable Place from,
    @Nullable Double cost,
    @Nullable Double length,
    @Nullable Double seconds,
    boolean exact,
    Source source,
    Cause cause,
    @Nullable String change,
    @Nullable Long positionTime,
    @Nullable String message,
    @Nullable List<Place> path) {

  private record Key(String agent, @Nullable String request, long seq) {}

  /** A step's answers. A next step and a full path of the same answer are merged. */
  public static List<RecordedAnswer> of(RecordedStep step) {
    List<RecordedAnswer> replies = new ArrayList<>();
    Set<Key> withPath = new HashSet<>();
    for (FullPath sent : step.getFullPaths()) {
      withPath.add(new Key(sent.getAgent(), sent.getRequest(), sent.getSeq()));
      replies.add(of(sent));
    }
    for (NextStep sent : step.getNextSteps()) {
      if (!withPath.contains(new Key(sent.getAgent(), sent.getRequest(), sent.getSeq()))) {
        replies.add(of(sent));
      }
    }
    return replies;
  }

  public static RecordedAnswer of(FullPath sent) {
    return new RecordedAnswer(
        sent.getAgent(),
        sent.getRequest(),
        sent.getSeq(),
        sent.getMap(),
        sent.getMapVersion(),
        sent.getStatus(),
        sent.getFrom(),
        sent.getCost(),
        sent.getLength(),
        sent.getSeconds(),
        sent.getExact(),
        sent.getSource(),
        sent.getCause(),
        sent.getChange(),
        sent.getPositionTime(),
        sent.getMessage(),
        sent.getPath());
  }

  public static RecordedAnswer of(NextStep step) {
    return new RecordedAnswer(
        step.getAgent(),
        step.getRequest(),
        step.getSeq(),
        step.getMap(),
        step.getMapVersion(),
        step.getStatus(),
        step.getFrom(),
        step.getCost(),
        step.getLength(),
        step.getSeconds(),
        step.getExact(),
        step.getSource(),
        step.getCause(),
        step.getChange(),
        step.getPositionTime(),
        step.getMessage(),
        null);
  }

  /** Whether it is a grant to a member that has no trip. */
  public boolean isForNoTrip() {
    return request == null && status == Status.OK && cost == null;
  }

  /** Just what it says of its route. A member that is held has one. */
  public RecordedAnswer withoutTraffic() {
    return status == Status.HELD ? with(Status.OK, null, path) : this;
  }

  /** A smaller copy to keep in memory: the path is most of an answer's size. */
  public RecordedAnswer withoutPath() {
    return with(status, message, null);
  }

  private RecordedAnswer with(
      Status newStatus, @Nullable String newMessage, @Nullable List<Place> newPath) {
    return new RecordedAnswer(
        agent,
        request,
        seq,
        map,
        mapVersion,
        newStatus,
        from,
        cost,
        length,
        seconds,
        exact,
        source,
        cause,
        change,
        positionTime,
        newMessage,
        newPath);
  }

  /** Such as {@code cost 7} or {@code UNREACHABLE}. */
  public String outcome() {
    if (cost == null || status == Status.ARRIVED) {
      return status.name();
    }
    return (status == Status.OK ? "" : status + " with ") + "cost " + Descriptions.number(cost);
  }
}
