package dev.wayfield.planner.trips;

import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.Answer;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.Router;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.trips.Advice.Novelty;
import dev.wayfield.planner.trips.Advice.Way;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Looks at one request, tells its agent what is news, and remembers what it said. */
final class Guide {
  private enum News {
    NONE,
    NEXT_STEP,
    FULL_PATH
  }

  private final MapShelf maps;
  private final Trips trips;
  private final TableCache tables;
  private final Router router;
  private final Consumer<Answer> out;
  private final IntSupplier maxAnswerBytes;

  Guide(
      MapShelf maps,
      Trips trips,
      TableCache tables,
      Router router,
      Consumer<Answer> out,
      IntSupplier maxAnswerBytes) {
    this.maps = maps;
    this.trips = trips;
    this.tables = tables;
    this.router = router;
    this.out = out;
    this.maxAnswerBytes = maxAnswerBytes;
  }

  Navigator navigator(Trip trip) {
    return new Navigator(router, trip, maps.get(trip.wish.map()), trips.targets.of(trip));
  }

  void review(Trip trip, Cause cause, @Nullable String change) {
    // Whatever it waited for, a request's first answer is the answer to the request.
    boolean first = trip.progress.getSeq() == 0;
    Advice advice = navigator(trip).advise(cause);
    if (advice == null) {
      keepOutdatedRoute(trip);
      return;
    }
    if (!trip.follows() && advice.status() == Status.WAITING) {
      remember(trip, advice, cause);
      return;
    }
    News news = first ? News.FULL_PATH : news(trip, advice, cause);
    if (news != News.NONE) {
      boolean withPath = news == News.FULL_PATH;
      if (!send(trip, advice, first ? Cause.REQUEST : cause, first ? null : change, withPath)) {
        end(trip, Status.FAILED, tooLarge(), first ? Cause.REQUEST : cause, change);
        return;
      }
    }
    if (isOver(trip, advice.status())) {
      forget(trip);
    } else if (news == News.NONE && isRetargeted(advice, cause) && advice.status() == Status.OK) {
      keepOutdatedRoute(trip);
    } else {
      remember(trip, news == News.FULL_PATH ? advice.resent() : advice, cause);
    }
  }

  /** Ends a request with a status that has no route. */
  void end(Trip trip, Status status, String message, Cause cause, @Nullable String change) {
    send(trip, Advice.without(status, message, null), cause, change, true);
    forget(trip);
  }

  private void forget(Trip trip) {
    trips.remove(trip);
    String target = trip.request().getChase();
    if (target != null && trip.follows() && !trips.targets.isChased(trip)) {
      tables.onChaseOver(trip.wish.map(), target);
    }
  }

  /** Answers a request that never becomes a trip. */
  void refuse(RouteRequest request, Status status, String message) {
    long version = request.getMap() == null ? 0 : maps.version(request.getMap());
    var occasion = new Replies.Occasion(Cause.REQUEST, null, version);
    Advice advice = Advice.without(status, message, null);
    out.accept(new Replies(request, advice, occasion).answer(true));
  }

  private News news(Trip trip, Advice advice, Cause cause) {
    Way way = advice.way();
    if (advice.status() != trip.progress.getStatus()) {
      return News.FULL_PATH;
    }
    if (cause == Cause.POSITION) {
      return way != null && way.novelty() == Novelty.KEPT ? News.NEXT_STEP : News.FULL_PATH;
    }
    if (way == null || advice.status() == Status.ARRIVED) {
      // A partial route can be lost with no change of status.
      boolean lost = way == null && Double.isFinite(trip.progress.getCost());
      return lost ? News.FULL_PATH : News.NONE;
    }
    boolean isNews;
    if (cause == Cause.TARGET_MOVED || way.novelty() == Novelty.RETARGETED) {
      isNews = changesNextStep(trip, way);
    } else {
      isNews =
          Costs.differ(way.cost(), trip.progress.getCost())
              || (way.novelty() == Novelty.NEW && !repeatsSentPath(trip, way));
    }
    return isNews ? News.FULL_PATH : News.NONE;
  }

  private boolean changesNextStep(Trip trip, Way way) {
    LiveMap live = maps.get(trip.wish.map());
    Route sent = live == null ? null : trip.route(live.layout());
    return sent == null
        || !Objects.equals(sent.next(trip.position()), way.route().next(way.position()));
  }

  /** A route can be new in its legs alone, as when a closure grows along the way out of it. */
  private boolean repeatsSentPath(Trip trip, Way way) {
    LiveMap live = maps.get(trip.wish.map());
    Route sent = live == null ? null : trip.route(live.layout());
    return sent != null && sent.goesOnAs(trip.position(), way.route(), way.position());
  }

  private static boolean isRetargeted(Advice advice, Cause cause) {
    Way way = advice.way();
    return way != null
        && (way.novelty() == Novelty.RETARGETED
            || (way.novelty() == Novelty.NEW && cause == Cause.TARGET_MOVED));
  }

  private static boolean isOver(Trip trip, Status status) {
    return !trip.follows()
        || status == Status.INVALID
        || status == Status.FAILED
        || (status == Status.ARRIVED && !trip.isChase());
  }

  /** False if the answer is too large to send. */
  private boolean send(
      Trip trip, Advice advice, Cause cause, @Nullable String change, boolean withPath) {
    var occasion = new Replies.Occasion(cause, change, maps.version(trip.wish.map()));
    Answer answer = new Replies(trip, advice, occasion).answer(withPath);
    if (answer == null) {
      return true;
    }
    if (!Replies.fits(answer, maxAnswerBytes.getAsInt())) {
      return false;
    }
    trip.progress.setSeq(trip.progress.getSeq() + 1);
    out.accept(answer);
    return true;
  }

  private String tooLarge() {
    return Limit.ANSWER_BYTES.refusal(
            "the path is too long for one record", maxAnswerBytes.getAsInt())
        + "; ask for NEXT_STEP with a lookahead, or for smooth";
  }

  /**
   * A chaser was not told of its target's move, so the path that it has is still the old one. That
   * path no longer shows which edits would cut it off from the target.
   */
  private void keepOutdatedRoute(Trip trip) {
    if (trip.progress.getBest() || trip.progress.getWatch() != Watch.EVERYTHING) {
      trip.progress.setBest(false);
      trip.progress.setWatch(Watch.EVERYTHING);
      trips.save(trip, true);
    }
  }

  private void remember(Trip trip, Advice advice, Cause cause) {
    StoredProgress progress = trip.progress;
    Way way = advice.way();
    boolean unchanged =
        way == null
            && cause != Cause.POSITION
            && !trip.hasRoute()
            && !Double.isFinite(progress.getCost())
            && advice.status() == progress.getStatus()
            && advice.watch() == progress.getWatch()
            && advice.viaPassed() == progress.getViaPassed();
    if (unchanged) {
      return;
    }
    progress.setStatus(advice.status());
    progress.setViaPassed(advice.viaPassed());
    progress.setWatch(advice.watch());
    progress.setCost(way == null ? Double.POSITIVE_INFINITY : way.cost());
    trips.keep(trip);
    if (way == null) {
      trips.setRoute(trip, null, null);
      trips.save(trip, false);
      return;
    }
    boolean sameRoute =
        way.novelty() == Novelty.KEPT && Objects.equals(way.tableKey(), trip.tableKey());
    boolean onlyAdvanced =
        sameRoute && cause == Cause.POSITION && !way.position().isBefore(trip.position());
    trip.setPosition(way.position());
    progress.setBest(way.best());
    progress.setExact(way.exact());
    progress.setSource(way.source());
    if (!sameRoute) {
      trips.setRoute(trip, way.route(), way.tableKey());
    }
    trips.save(trip, onlyAdvanced);
  }
}
