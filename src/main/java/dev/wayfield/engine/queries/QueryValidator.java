package dev.wayfield.engine.queries;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RequestValidator;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.edit.LiveMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Finds what makes a query {@code INVALID}. Of several faults, it reports the first. */
final class QueryValidator {
  private QueryValidator() {}

  /** Checks a new query against the limits, and for all else that needs no map. */
  static Optional<Refusal> check(Query query, Settings settings) {
    if (StringUtils.isEmpty(query.getMap())) {
      return Optional.of(Refusal.invalid("a query needs a map"));
    }
    return RequestValidator.check(ValidatedQuery.anyRequestOf(query), settings)
        .or(
            () ->
                shapeFault(query)
                    .or(() -> sizeFault(query, settings))
                    .or(() -> goalFault(query, settings))
                    .or(() -> placeFault(query, Shapes::check))
                    .map(Refusal::invalid));
  }

  /** Checks a query against its map. */
  static Optional<Refusal> check(ValidatedQuery validated, LiveMap map) {
    return RequestValidator.check(validated.agent(), map, true)
        .or(
            () ->
                placeFault(validated.query(), place -> checkFloor(place, map.layout()))
                    .map(Refusal::invalid));
  }

  private static Optional<String> shapeFault(Query query) {
    Double within = query.getWithin();
    if (query.getSources().isEmpty()) {
      return Optional.of("a query needs sources");
    }
    if (within == null && ValidatedQuery.columnsOf(query) == 0) {
      return Optional.of("a query needs targets or goals for a matrix, or else within for a reach");
    }
    return within == null || (within >= 0 && Double.isFinite(within))
        ? Optional.empty()
        : Optional.of("within is " + within + ", but must be a number of 0 or more");
  }

  private static Optional<String> sizeFault(Query query, Settings settings) {
    int places = query.getSources().size() + ValidatedQuery.columnsOf(query);
    if (places > settings.getMaxQueryPlaces()) {
      return Optional.of(
          Limit.QUERY_PLACES.refusal(
              "the query has " + places + " sources, targets and goals",
              settings.getMaxQueryPlaces()));
    }
    long entries = ValidatedQuery.entriesOf(query);
    if (entries > settings.getMaxMatrixEntries()) {
      return Optional.of(
          Limit.MATRIX_ENTRIES.refusal(
              "the matrix has " + entries + " entries", settings.getMaxMatrixEntries()));
    }
    long bytes = QueryAnswers.maxBytesOfMatrix(query);
    return entries == 0 || bytes <= settings.getMaxAnswerBytes()
        ? Optional.empty()
        : Optional.of(
            Limit.ANSWER_BYTES.refusal(
                "the answer may take " + bytes + " bytes", settings.getMaxAnswerBytes()));
  }

  private static Optional<String> goalFault(Query query, Settings settings) {
    for (int i = 0; i < query.getGoals().size(); i++) {
      int length = query.getGoals().get(i).length();
      if (length == 0) {
        return Optional.of("goals[" + i + "] cannot be empty");
      }
      if (length > settings.getMaxNameLength()) {
        return Optional.of(
            Limit.NAME_LENGTH.refusal(
                "goals[" + i + "] has " + length + " characters", settings.getMaxNameLength()));
      }
    }
    return Optional.empty();
  }

  private static void checkFloor(Place place, Layout layout) {
    if (Floors.isAmbiguous(place, layout)) {
      throw new MapException(Floors.needed(Shapes.describe(place), layout));
    }
  }

  /** {@code check} reports a fault by throwing. */
  private static Optional<String> placeFault(Query query, Consumer<Place> check) {
    return placeFault("sources", query.getSources(), check)
        .or(() -> placeFault("targets", query.getTargets(), check));
  }

  private static Optional<String> placeFault(
      String field, List<Place> places, Consumer<Place> check) {
    for (int i = 0; i < places.size(); i++) {
      try {
        check.accept(places.get(i));
      } catch (MapException e) {
        return Optional.of(field + "[" + i + "]: " + e.getMessage());
      }
    }
    return Optional.empty();
  }
}
