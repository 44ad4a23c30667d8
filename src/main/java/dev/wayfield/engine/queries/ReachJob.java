package dev.wayfield.engine.queries;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.router.Origin;
import dev.wayfield.engine.router.PlaceLookup;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.reach.Outlines;
import dev.wayfield.routing.reach.ReachSearch;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Finds a reach by one search from all sources, which stops and goes on from entry to entry. */
final class ReachJob implements QueryJob {
  /** More than the largest map takes with no turns. It bounds the search's memory. */
  private static final long MAX_WORK = 80_000_000;

  /** For a place with an x and a y, and little else. */
  private static final int BYTES_PER_CORNER = 25;

  private static final String TOO_MUCH_WORK = "the reach takes too much searching; lower within";
  private static final String COARSE =
      "the outlines are coarser than the map, so that they fit in an answer";

  private final ValidatedQuery query;
  private final StoredQueryProgress state;
  private final WorkMeter meter;
  private final IntSupplier maxAnswerBytes;
  private final List<String> faults;
  private final ReachSearch search;

  ReachJob(
      ValidatedQuery query,
      LiveMap map,
      QueryProgress progress,
      WorkMeter meter,
      IntSupplier maxAnswerBytes) {
    this.query = query;
    this.state = progress.state;
    this.meter = meter;
    this.maxAnswerBytes = maxAnswerBytes;
    var places = new PlaceLookup(query.agent(), map);
    List<PlaceLookup.Endpoint<Origin>> sources = query.sourcesIn(places);
    faults =
        sources.stream().map(source -> source.usual().fault()).filter(Objects::nonNull).toList();
    search =
        new ReachStarts(
                places, query.maxCostOn(places.states().nodes(), query.agent().costUnit(map)))
            .searchFrom(sources);
    // The work that was done before a restore is not counted again.
    search.advanceTo(state.getWork());
  }

  @Override
  public Optional<QueryAnswer> advance(long until) {
    if (state.getWork() == 0) {
      meter.add((long) PlaceLookup.WORK_PER_MATCH * query.query().getSources().size());
    }
    boolean done = search.advanceTo(search.work() + Math.max(1, until - meter.total()));
    meter.add(search.work() - state.getWork());
    state.setWork(search.work());
    if (done) {
      // Drawing takes about as long as finding did.
      meter.add(search.work());
      return Optional.of(answer());
    }
    return search.work() < MAX_WORK ? Optional.empty() : Optional.of(failure(TOO_MUCH_WORK));
  }

  private QueryAnswer answer() {
    int maxBytes = maxAnswerBytes.getAsInt();
    for (int maxCorners = maxBytes / BYTES_PER_CORNER; maxCorners > 0; maxCorners /= 2) {
      Outlines outlines = search.outlines(maxCorners);
      List<String> notes =
          outlines.coarse() ? Stream.concat(Stream.of(COARSE), faults.stream()).toList() : faults;
      QueryAnswer answer = QueryAnswers.ok(query.query(), state.getMapVersion(), notes);
      answer.setReach(new Reach(search.count(), outlines.rings()));
      if (QueryAnswers.bytesOf(answer) <= maxBytes) {
        return answer;
      }
    }
    return failure(
        Limit.ANSWER_BYTES.refusal("even the coarsest outlines take too many bytes", maxBytes));
  }

  private QueryAnswer failure(String message) {
    return QueryAnswers.refusing(
        query.query(), state.getMapVersion(), new Refusal(Status.FAILED, message));
  }
}
