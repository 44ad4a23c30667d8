package dev.wayfield.engine.queries;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.Router;
import dev.wayfield.events.Status;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.routing.matrix.OneToMany;
import dev.wayfield.routing.path.WorkMeter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the job for a query, and owns the memory that jobs reuse. */
final class QueryJobs {
  private static final String LOST_COPY =
      "the service has too little memory to keep the map as it was for this query; raise -Xmx";

  private final PlannerContext context;
  private final MatrixTools forLiveMaps;
  private final MatrixTools forFrozenMaps;

  QueryJobs(PlannerContext context) {
    this.context = context;
    WorkMeter meter = context.budget().meter();
    var oneToMany = new OneToMany(meter, () -> context.settings().getTableBudgetBytes());
    Router router = Router.withTables(context.tables(), context.hierarchies(), meter);
    forLiveMaps =
        new MatrixTools(context.tables(), context.hierarchies(), oneToMany, router, meter);
    forFrozenMaps = new MatrixTools(null, null, oneToMany, Router.searchOnly(meter), meter);
  }

  /**
   * If the query cannot be answered on its map, the job only says so.
   *
   * @param frozen the copy to use in place of the map
   */
  QueryJob create(ValidatedQuery query, @Nullable MapViews frozen, QueryProgress progress) {
    MapViews views = frozen == null ? context.maps().views(query.map()) : frozen;
    if (views == null) {
      return refusing(
          query,
          progress,
          context.maps().hasFailed(query.map())
              ? new Refusal(Status.FAILED, MapRepository.noRoomFor(query.map()))
              : new Refusal(Status.UNKNOWN_MAP, "there is no map '" + query.map() + "'"));
    }
    if (frozen == null && context.maps().version(query.map()) != progress.state.getMapVersion()) {
      return refusing(query, progress, new Refusal(Status.FAILED, LOST_COPY));
    }
    LiveMap map = views.seenBy(query.query().getProfile());
    return QueryValidator.check(query, map)
        .map(invalid -> refusing(query, progress, invalid))
        .orElseGet(() -> create(query, map, frozen == null, progress));
  }

  private static QueryJob refusing(ValidatedQuery query, QueryProgress progress, Refusal refusal) {
    return until ->
        Optional.of(QueryAnswers.refusing(query.query(), progress.state.getMapVersion(), refusal));
  }

  private QueryJob create(
      ValidatedQuery query, LiveMap map, boolean isLive, QueryProgress progress) {
    WorkMeter meter = context.budget().meter();
    if (ValidatedQuery.columnsOf(query.query()) == 0) {
      return new ReachJob(
          query, map, progress, meter, () -> context.settings().getMaxAnswerBytes());
    }
    var costs = new MatrixCosts(query, map, isLive ? forLiveMaps : forFrozenMaps, progress.state);
    return new MatrixJob(query, costs, progress, meter);
  }
}
