package dev.wayfield.replay.explain;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.engine.queries.ValidatedQuery;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.playback.EventDescriptions;
import dev.wayfield.replay.recording.Recording;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Explains the queries that have one id. Like {@link AgentExplainer}, it uses the recorded answers.
 */
public final class QueryExplainer {
  private static final int EMPTY_ENTRIES_SHOWN = 3;
  private static final int CHANGES_SHOWN = 5;

  private final Recording recording;
  private final String id;
  private final TimelinePrinter printer;
  private final MapHistories histories = new MapHistories();
  private final List<Unanswered> open = new ArrayList<>();
  private boolean found;

  /** {@code changes} are those of its map since it was asked, by version. */
  private record Unanswered(int partition, Query query, SortedMap<Long, String> changes) {}

  private QueryExplainer(Recording recording, String id, Consumer<String> out) {
    this.recording = recording;
    this.id = id;
    printer = new TimelinePrinter(out, false);
  }

  /** Explains each, line by line, up to a time. False if the recording has none. */
  public static boolean explain(Recording recording, String id, long until, Consumer<String> out) {
    var explainer = new QueryExplainer(recording, id, out);
    explainer.histories.start(recording, explainer.printer, explainer::start);
    recording.stepsUntil(until).forEach(explainer::read);
    explainer.open.forEach(each -> explainer.printer.note("It has no answer by then."));
    return explainer.found;
  }

  private void start(Planner planner, int partition) {
    for (Queried queried : planner.openQueries()) {
      if (begin(partition, queried.getQuery())) {
        printer.note(
            "Before the recording starts, a query asked for "
                + EventDescriptions.query(queried.getQuery())
                + ".");
      }
    }
  }

  private boolean begin(int partition, Query query) {
    if (!id.equals(query.getId())) {
      return false;
    }
    found = true;
    open.add(new Unanswered(partition, query, new TreeMap<>()));
    return true;
  }

  private void read(RecordedStep step) {
    int partition = step.getPartition();
    MapChange change = histories.apply(step);
    if (change != null) {
      long version = ChangeAssembler.version(step.getEntry());

      openIn(partition, change.getMap())
          .forEach(
              each -> each.changes.put(version, EventDescriptions.label(change.getId(), version)));
    } else if (step.getEntry().getBody() instanceof Queried queried
        && begin(partition, queried.getQuery())) {
      printer.write(
          recording.time(),
          List.of(StringUtils.capitalize(EventDescriptions.entry(step.getEntry())) + "."));
    }
    for (QueryAnswer answer : step.getQueryAnswers()) {
      if (id.equals(answer.getRequest())) {
        openIn(partition, answer.getMap())
            .filter(each -> mayAnswer(answer, each.query))
            .findFirst()
            .ifPresent(
                asked -> {
                  open.remove(asked);
                  printer.write(recording.time(), describe(asked, answer));
                });
      }
    }
  }

  private Stream<Unanswered> openIn(int partition, @Nullable String map) {
    return open.stream()
        .filter(each -> each.partition == partition && Objects.equals(each.query.getMap(), map));
  }

  /** An id may be used again while a larger query that has it is still open. */
  private static boolean mayAnswer(QueryAnswer answer, Query query) {
    List<List<Double>> costs = answer.getCosts();
    int columns = query.getTargets().size() + query.getGoals().size();
    return answer.getStatus() != Status.OK
        || (costs.isEmpty()
            ? columns == 0
            : costs.size() == query.getSources().size() && costs.get(0).size() == columns);
  }

  private List<String> describe(Unanswered asked, QueryAnswer answer) {
    if (answer.getStatus() != Status.OK) {
      return List.of(answer.getStatus() + ": " + answer.getMessage() + ".");
    }
    List<String> lines = new ArrayList<>();
    lines.add("At map version " + answer.getMapVersion() + ", " + resultOf(answer) + ".");
    if (answer.getMessage() != null) {
      lines.add("It notes: " + answer.getMessage() + ".");
    }
    List<String> missed = List.copyOf(asked.changes.tailMap(answer.getMapVersion() + 1).values());
    if (!missed.isEmpty()) {
      lines.add(
          "These came while it was worked off, and are not in it: "
              + Descriptions.shortened(missed, CHANGES_SHOWN, ", ")
              + ".");
    } else if (asked.query.getWithin() == null) {
      explainEmptyEntries(asked, answer.getCosts(), lines);
    }
    return lines;
  }

  private static String resultOf(QueryAnswer answer) {
    Reach reach = answer.getReach();
    if (reach != null) {
      return "its reach has " + Descriptions.count(reach.getCount(), "place");
    }
    DoubleSummaryStatistics costs =
        answer.getCosts().stream()
            .flatMap(List::stream)
            .filter(Objects::nonNull)
            .mapToDouble(cost -> cost)
            .summaryStatistics();
    long entries = answer.getCosts().stream().mapToLong(List::size).sum();
    String range =
        costs.getCount() == 0
            ? ""
            : ", from "
                + Descriptions.number(costs.getMin())
                + " to "
                + Descriptions.number(costs.getMax());
    return "there is a cost in "
        + costs.getCount()
        + " of its "
        + Descriptions.count(entries, "entry")
        + range;
  }

  private void explainEmptyEntries(Unanswered asked, List<List<Double>> costs, List<String> lines) {
    int shown = 0;
    for (int row = 0; row < costs.size(); row++) {
      for (int column = 0;
          column < costs.get(row).size() && shown < EMPTY_ENTRIES_SHOWN;
          column++) {
        if (costs.get(row).get(column) == null) {
          shown++;
          RouteRequest request = ValidatedQuery.of(asked.query).requestTo(column).request();
          Place from = asked.query.getSources().get(row);
          String goal =
              request.getGoal() == null
                  ? Descriptions.place(request.getTo())
                  : "the goal " + Descriptions.name(request.getGoal());
          lines.add(
              "costs[%d][%d] has no route from %s to %s."
                  .formatted(row, column, Descriptions.place(from), goal));
          ClosureExplainer.forNoRoute(histories.of(asked.partition), request, from, null)
              .forEach(line -> lines.add("  " + line));
        }
      }
    }
  }
}
