package dev.wayfield.replay.explain;

import static dev.wayfield.events.internal.Descriptions.name;
import static dev.wayfield.events.internal.Descriptions.place;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.replay.playback.RecordedAnswer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells of one agent as a member of a fleet: whom it waited for, who waited for it, and what became
 * of its grants.
 */
final class MemberExplainer {
  /**
   * A wait at one place for one member.
   *
   * @param queue who was in the way when it began, in words; empty if nobody was named
   */
  private record Wait(
      long since,
      @Nullable Place at,
      @Nullable String blocker,
      String queue,
      @Nullable String reason) {
    boolean isContinuedBy(NextStep grant) {
      return grant.getStatus() == Status.HELD
          && Objects.equals(blocker, grant.getWaitingFor())
          && Objects.equals(reason, grant.getMessage())
          && Objects.equals(at, grant.getFrom());
    }
  }

  private final String agent;
  private final Standings standings = new Standings();

  /** Its own wait, and those of others for it, by who waits. */
  private final Map<String, Wait> waits = new LinkedHashMap<>();

  private final Map<String, Long> msByBlocker = new TreeMap<>();
  private final List<String> news = new ArrayList<>();
  private @Nullable NextStep lastGrant;
  private long waitedMs;
  private boolean wasMember;

  MemberExplainer(String agent) {
    this.agent = agent;
  }

  /** Takes a member of the recording's starting state. */
  void start(AgentPosition member) {
    standings.onPosition(member);
    wasMember |= member.getAgent().equals(agent);
  }

  boolean wasMember() {
    return wasMember;
  }

  /** Takes the next step of the recording, and gives the sentences for it. */
  List<String> read(RecordedStep step, long time) {
    news.clear();
    if (step.getEntry().getBody() instanceof Reported reported) {
      onReported(reported, time);
    }
    List<NextStep> grants = step.getNextSteps().stream().filter(NextStep::getGrant).toList();
    // A wait is described by where all stand after this step.
    grants.forEach(standings::onGrant);
    for (NextStep grant : grants) {
      followWait(grant, time);
      if (grant.getAgent().equals(agent)) {
        onOwnGrant(grant);
      }
    }
    return List.copyOf(news);
  }

  private void onReported(Reported reported, long time) {
    AgentPosition position = reported.getPosition();
    boolean isOwn = position.getAgent().equals(agent);
    if (position.getGone() || !reported.getMap().equals(position.getMap())) {
      endWait(position.getAgent(), time);
      standings.onLeft(position.getAgent());
      if (isOwn) {
        lastGrant = null;
        news.add("It leaves the fleet of " + name(reported.getMap()) + ".");
      }
      return;
    }
    if (position.getHalted()) {
      endWait(position.getAgent(), time);
    }
    if (isOwn) {
      wasMember = true;
      String where = place(position.getAt());
      if (!standings.isMember(agent)) {
        news.add(
            "%s joins the fleet of %s at %s%s."
                .formatted(
                    name(agent),
                    name(reported.getMap()),
                    where,
                    position.getHalted() ? ", halted" : ""));
      } else if (position.getHalted() != standings.hasHalted(agent)) {
        news.add((position.getHalted() ? "It halts at " : "It resumes at ") + where + ".");
      }
      lastGrant = position.getHalted() ? null : lastGrant;
    }
    standings.onPosition(position);
  }

  private void followWait(NextStep grant, long time) {
    String waiter = grant.getAgent();
    Wait open = waits.get(waiter);
    if (open != null && open.isContinuedBy(grant)) {
      return;
    }
    endWait(waiter, time);
    String blocker = grant.getWaitingFor();
    if (grant.getStatus() == Status.HELD
        && !standings.hasHalted(waiter)
        && (waiter.equals(agent) || agent.equals(blocker))) {
      waits.put(
          waiter,
          new Wait(
              time, grant.getFrom(), blocker, queueBefore(waiter, blocker), grant.getMessage()));
    }
  }

  private String queueBefore(String waiter, @Nullable String blocker) {
    if (blocker == null) {
      return "";
    }
    return " for " + (waiter.equals(agent) ? standings.describeQueue(waiter, blocker) : "it");
  }

  private void endWait(String waiter, long time) {
    Wait wait = waits.remove(waiter);
    // One that ends within its own millisecond held nobody up.
    if (wait != null && time > wait.since) {
      news.add(describe(waiter, "waited", wait, wait.queue, time));
      count(waiter, wait, time);
    }
  }

  private void count(String waiter, Wait wait, long time) {
    if (waiter.equals(agent)) {
      waitedMs += time - wait.since;
      if (wait.blocker != null) {
        msByBlocker.merge(wait.blocker, time - wait.since, Long::sum);
      }
    }
  }

  private void onOwnGrant(NextStep grant) {
    wasMember = true;
    NextStep before = lastGrant;
    lastGrant = grant;
    List<String> had = before == null ? List.of() : placesOf(before);
    List<String> has = placesOf(grant);
    int reached = had.indexOf(has.get(0));
    List<String> left = reached < 0 ? has.subList(0, 1) : had.subList(reached, had.size());
    int kept = 0;
    while (kept < Math.min(left.size(), has.size()) && left.get(kept).equals(has.get(kept))) {
      kept++;
    }
    if (before != null && reached < 0) {
      news.add(
          "It is at "
              + has.get(0)
              + ", outside its grant. Its old places stay held until it halts.");
    } else if (kept < left.size()) {
      news.add("Its grant is cut before " + left.get(kept) + ".");
    } else if (kept < has.size() && RecordedAnswer.of(grant).isForNoTrip()) {
      news.add("It is asked to give way, to " + has.get(has.size() - 1) + ".");
    }
  }

  /** The sentences on the waits that go on at the end, and on all of its own together. */
  List<String> finish(long time) {
    List<String> lines = new ArrayList<>();
    waits.forEach(
        (waiter, wait) -> {
          lines.add(
              describe(waiter, "has so far waited", wait, queueBefore(waiter, wait.blocker), time));
          count(waiter, wait, time);
        });
    msByBlocker.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .filter(most -> most.getValue() > 0)
        .ifPresent(
            most ->
                lines.add(
                    "Up to here it has waited %s in all, and longest for %s: %s."
                        .formatted(
                            seconds(waitedMs), name(most.getKey()), seconds(most.getValue()))));
    return lines;
  }

  private String describe(String waiter, String verb, Wait wait, String queue, long time) {
    return "%s %s %s at %s%s%s."
        .formatted(
            waiter.equals(agent) ? "It" : name(waiter),
            verb,
            seconds(time - wait.since),
            place(wait.at),
            queue,
            wait.reason == null ? "" : ": " + Descriptions.text(wait.reason));
  }

  /** In words, which leave out how a place is reached. */
  private static List<String> placesOf(NextStep grant) {
    return Stream.concat(Stream.of(grant.getFrom()), grant.getAhead().stream())
        .map(each -> place(Place.newBuilder(each).setLink(null).setHeading(null).build()))
        .toList();
  }

  private static String seconds(long ms) {
    return Descriptions.number(ms / 1000.0) + " s";
  }
}
