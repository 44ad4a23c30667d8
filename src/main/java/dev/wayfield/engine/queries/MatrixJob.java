package dev.wayfield.engine.queries;

import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RouteResult;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Works a matrix off line by line. A line is a row or a column, and most of it comes from one
 * search.
 */
final class MatrixJob implements QueryJob {
  private final ValidatedQuery query;
  private final MatrixCosts costs;
  private final StoredQueryProgress state;
  private final List<double[]> lines;
  private final WorkMeter meter;

  /** No entry of the last line before this waits for a route. */
  private int firstUnknown;

  MatrixJob(ValidatedQuery query, MatrixCosts costs, QueryProgress progress, WorkMeter meter) {
    this.query = query;
    this.costs = costs;
    this.state = progress.state;
    this.lines = progress.lines;
    this.meter = meter;
  }

  @Override
  public Optional<QueryAnswer> advance(long until) {
    if (lines.isEmpty() && state.getWork() == 0) {
      state.setByColumn(costs.prefersColumns());
    }
    do {
      if (hasUnknown()) {
        Optional<Refusal> failure = routeFirstUnknown();
        if (failure.isPresent()) {
          return Optional.of(
              QueryAnswers.refusing(query.query(), state.getMapVersion(), failure.get()));
        }
      } else {
        Optional<double[]> line = costs.line(lines.size(), state.getByColumn(), until);
        if (line.isEmpty()) {
          return Optional.empty();
        }
        lines.add(line.get());
        firstUnknown = 0;
      }
      if (!hasUnknown() && lines.size() == (state.getByColumn() ? costs.columns() : costs.rows())) {
        return Optional.of(answer());
      }
    } while (meter.total() < until);
    return Optional.empty();
  }

  private boolean hasUnknown() {
    double[] last = lines.isEmpty() ? ArrayUtils.EMPTY_DOUBLE_ARRAY : lines.get(lines.size() - 1);
    while (firstUnknown < last.length && !Double.isNaN(last[firstUnknown])) {
      firstUnknown++;
    }
    return firstUnknown < last.length;
  }

  /**
   * A route that meets its limit of work fails the query, since null would say that there is none.
   */
  private Optional<Refusal> routeFirstUnknown() {
    int line = lines.size() - 1;
    int row = state.getByColumn() ? firstUnknown : line;
    int column = state.getByColumn() ? line : firstUnknown;
    RouteResult result = costs.route(row, column);
    if (result instanceof Refusal refusal && refusal.status() == Status.FAILED) {
      return Optional.of(
          new Refusal(Status.FAILED, "costs[" + row + "][" + column + "]: " + refusal.message()));
    }
    lines.get(line)[firstUnknown] = costs.costOf(result);
    return Optional.empty();
  }

  private QueryAnswer answer() {
    QueryAnswer answer = QueryAnswers.ok(query.query(), state.getMapVersion(), costs.faults());

    for (int row = 0; row < costs.rows(); row++) {
      List<@Nullable Double> entries = new ArrayList<>(costs.columns());
      for (int column = 0; column < costs.columns(); column++) {
        double cost = state.getByColumn() ? lines.get(column)[row] : lines.get(row)[column];
        entries.add(costs.counts(cost) ? cost : null);
      }
      answer.getCosts().add(entries);
    }
    return answer;
  }
}
