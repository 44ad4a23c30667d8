package dev.wayfield.tools.web.page;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Statuses;
import dev.wayfield.tools.web.page.AnswerHistory.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent's trip apart from its one-off requests. An answer names only the id of its
 * request, which may be missing or used again, and the three topics are read in no fixed order. But
 * each request gets one first answer on each topic, and only a trip gets more.
 */
final class AgentRequests {
  private static final int MAX_REQUESTS = 5;

  /**
   * What became of an answer.
   *
   * @param request null if it is a grant for no trip, or the end of a cancelled trip
   * @param isNew false if it has already come on the other topic
   */
  record Filed(@Nullable RequestView request, boolean isNew) {}

  /** A one-off request and its answer. */
  record OneOff(@Nullable DestinationView destination, AnswerView answer) {}

  private final Consumer<RequestView> onForgotten;

  /** Oldest first. */
  private final List<RequestView> requests = new ArrayList<>(1);

  private final AnswerHistory tripAnswers = new AnswerHistory();
  private @Nullable RequestView trip;

  /** When a cancel was seen, if no trip has been asked for since. */
  private @Nullable Long cancelledAt;

  /** The latest answer that says a trip was cancelled or replaced. It may be an older trip's. */
  private @Nullable AnswerView cancellation;

  AgentRequests(Consumer<RequestView> onForgotten) {
    this.onForgotten = onForgotten;
  }

  void add(RouteRequest request, long time) {
    if (request.getCancel()) {
      cancelledAt = time;
      return;
    }
    RequestView view =
        requests.stream()
            .filter(seen -> seen.mayAnswer(request, time))
            .findFirst()
            .orElseGet(() -> open(TextLimits.truncate(request.getId()), time));
    view.setRequest(request);
    if (request.getFollow()) {
      cancelledAt = null;
      makeTrip(view);
      trip = view;
    }
  }

  Filed add(AnswerView answer, Topic topic, boolean isGrant) {
    if (answer.forNoTrip()) {
      return new Filed(null, tripAnswers.add(answer, topic));
    }
    if (answer.status() == Status.CANCELLED && answer.cause() == Cause.REQUEST) {
      return new Filed(null, addCancellation(answer));
    }
    RequestView request = answer.seq() > 1 ? tripOf(answer) : firstAnswered(answer, topic);
    if (isGrant && !request.isTrip) {
      makeTrip(request);
      trip = request;
    }
    if (request.isTrip) {
      return new Filed(request, tripAnswers.add(answer, topic));
    }
    request.firstAnswers.put(topic, answer);
    return new Filed(request, request.firstAnswers.size() == 1);
  }

  private boolean addCancellation(AnswerView answer) {
    AnswerView known = cancellation;
    boolean isNew =
        known == null
            || known.seq() != answer.seq()
            || !Objects.equals(known.request(), answer.request());
    if (known == null || !isOfTrip(known) || isOfTrip(answer)) {
      cancellation = answer;
    }
    tripAnswers.endReplacedTrip(answer);
    return isNew;
  }

  private boolean isOfTrip(AnswerView answer) {
    return trip != null && Objects.equals(trip.id, answer.request());
  }

  /** The oldest request that awaits it, unless that one's answer seems to have been skipped. */
  private RequestView firstAnswered(AnswerView answer, Topic topic) {
    RequestView request =
        requests.stream()
            .filter(seen -> seen.awaits(answer, topic))
            .min(Comparator.comparing(seen -> seen.isOverdue(answer.time())))
            .orElseGet(() -> open(answer.request(), answer.time()));
    request.setAnsweredOn(topic);
    return request;
  }

  /** The trip of an answer that is not a first one. */
  private RequestView tripOf(AnswerView answer) {
    RequestView found =
        newest(
            seen ->
                Objects.equals(seen.id, answer.request())
                    && (seen.isTrip || seen.destination == null));
    if (trip != null && isOfTrip(answer) && !startsCountAgain(answer, found)) {
      return trip;
    }
    if (found != null && found.isTrip) {
      return found;
    }
    RequestView unasked = found == null ? open(answer.request(), answer.time()) : found;
    makeTrip(unasked);
    if (trip == null || trip.time <= unasked.time) {
      trip = unasked;
    }
    return unasked;
  }

  /**
   * Whether it is the second answer to a newer trip with the same id, whose request is yet to be
   * read.
   */
  private boolean startsCountAgain(AnswerView answer, @Nullable RequestView newest) {
    AnswerView last = tripAnswers.latest();
    return newest != null && !newest.isTrip && answer.seq() == 2 && last != null && last.seq() >= 2;
  }

  private void makeTrip(RequestView request) {
    request.isTrip = true;
    request.firstAnswers.forEach((topic, answer) -> tripAnswers.add(answer, topic));
    request.firstAnswers.clear();
  }

  @SuppressWarnings("ReferenceEquality") // Two requests may be alike in all that is known of them.
  private RequestView open(@Nullable String id, long time) {
    if (requests.size() == MAX_REQUESTS) {
      onForgotten.accept(requests.remove(requests.get(0) == trip ? 1 : 0));
    }
    var request = new RequestView(id, time);
    requests.add(request);
    return request;
  }

  private @Nullable RequestView newest(Predicate<RequestView> wanted) {
    for (int i = requests.size() - 1; i >= 0; i--) {
      if (wanted.test(requests.get(i))) {
        return requests.get(i);
      }
    }
    return null;
  }

  /** The request that says what the agent is doing: its trip, or a one-off after that has ended. */
  @Nullable RequestView current() {
    RequestView oneOff = currentOneOff();
    return oneOff == null ? trip : oneOff;
  }

  private @Nullable RequestView currentOneOff() {
    RequestView oneOff = newest(seen -> !seen.firstAnswers.isEmpty());
    if (oneOff == null || trip == null) {
      return oneOff;
    }
    if (cancelledAt != null) {
      return oneOff.time >= cancelledAt ? oneOff : null;
    }
    AnswerView last = latestOfTrips();
    return last != null && isOfTrip(last) && endsTrip(last) && oneOff.time > last.time()
        ? oneOff
        : null;
  }

  private boolean endsTrip(AnswerView answer) {
    boolean isChase = trip != null && trip.destination != null && trip.destination.chase() != null;
    return Statuses.endsTrip(answer.status(), isChase);
  }

  /** The latest answer to the {@link #current} request, or to the trip before if it has none. */
  @Nullable AnswerView latest() {
    RequestView oneOff = currentOneOff();
    return oneOff == null ? latestOfTrips() : oneOff.firstAnswer();
  }

  private @Nullable AnswerView latestOfTrips() {
    return isCancelled() ? cancellation : tripAnswers.latest();
  }

  /**
   * Requests come in order, so they tell a cancel from the late end of a trip that was replaced.
   */
  private boolean isCancelled() {
    AnswerView last = tripAnswers.latest();
    return cancellation != null
        && isOfTrip(cancellation)
        && (cancelledAt != null || requireNonNull(trip).destination == null)
        && (last == null || last.time() <= cancellation.time());
  }

  /** Whether this is the latest answer of its request, on either topic. */
  boolean isLatest(RequestView request, AnswerView answer) {
    AnswerView last = tripAnswers.latest();
    return !request.isTrip
        || (last != null
            && last.seq() == answer.seq()
            && Objects.equals(last.request(), request.id));
  }

  /** The latest answers to its trips, newest first. */
  List<AnswerHistory.Line> tripLines() {
    List<AnswerHistory.Line> lines = new ArrayList<>(tripAnswers.lines());
    if (isCancelled()) {
      lines.add(0, new AnswerHistory.Line(requireNonNull(cancellation), 1));
    }
    return lines;
  }

  /** Newest first. */
  List<OneOff> oneOffs() {
    List<OneOff> answered = new ArrayList<>();
    for (RequestView request : requests) {
      AnswerView answer = request.firstAnswer();
      if (answer != null) {
        answered.add(0, new OneOff(request.destination, answer));
      }
    }
    return answered;
  }

  /** The named goal of its trip, while that is under way. */
  @Nullable String tripGoal() {
    AnswerView last = latestOfTrips();
    boolean isOver = cancelledAt != null || (last != null && isOfTrip(last) && endsTrip(last));
    return isOver || trip == null || trip.destination == null ? null : trip.destination.goal();
  }

  void forgetAll() {
    requests.forEach(onForgotten);
  }
}
