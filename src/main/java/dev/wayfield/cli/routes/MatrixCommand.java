package dev.wayfield.cli.routes;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.formats.MatrixWriter;
import dev.wayfield.formats.NamedPlace;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Offline
@Command(
    name = "matrix",
    header = "Find the cost from each of some places to each of some others, on a map file.",
    customSynopsis =
        "wayfield matrix MAP (--from PLACE | --sources FILE)... [--to PLACE | --targets FILE]...",
    description =
        "Prints CSV, with a row for each source. An entry with no route is empty. With no targets and no goals, the sources are the targets too. Exits with 1 if every entry is empty.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  wayfield matrix floor.map --from 1,1 --from 9,3 --to 40,17",
      "  wayfield matrix city.osm.pbf --sources couriers.csv --targets orders.csv --fastest"
    })
public final class MatrixCommand extends AbstractCommand {
  /** So many rows fit in one query and its answer, beside its columns. */
  private static final int MAX_ROWS_AT_ONCE = 5_000;

  private static final Pattern SOURCE_INDEX = Pattern.compile("(?<=^sources\\[)\\d+");

  @Option(names = "--to", paramLabel = "PLACE", description = "A target. Repeat it for more.")
  private List<String> to = new ArrayList<>();

  @Option(names = "--targets", paramLabel = "FILE", description = "A CSV file of targets.")
  private @Nullable Path targetsFile;

  @Option(
      names = "--goal",
      paramLabel = "NAME",
      description = "A named goal of the map. Repeat it for more.")
  private List<String> goals = new ArrayList<>();

  @Option(names = "--within", paramLabel = "COST", description = "Leave out higher costs.")
  private @Nullable Double within;

  @Mixin private QueryOptions options = new QueryOptions();

  @Override
  public Integer call() throws IOException {
    QueryOptions.Loaded map = options.load(console(), targetsFile);
    List<NamedPlace> sources = options.sourcesOn(map);
    List<NamedPlace> given = map.places("--to", to, targetsFile);
    List<NamedPlace> targets = given.isEmpty() && goals.isEmpty() ? sources : given;
    Query query =
        Query.newBuilder(map.query())
            .setSources(QueryOptions.placesOf(sources))
            .setTargets(QueryOptions.placesOf(targets))
            .setGoals(goals)
            .setWithin(within)
            .build();
    QueryAnswer answer = answerInParts(query, map.planner());
    var matrix = new MatrixWriter(sources, targets, goals, answer.getCosts());
    if (options.json) {
      out().println(EventJson.format(answer));
    } else {
      matrix.writeCsv(out());
      Optional.ofNullable(answer.getMessage()).ifPresent(this::note);
    }
    if (options.geoJson != null) {
      try (Writer text = Files.newBufferedWriter(options.geoJson)) {
        matrix.writeGeoJson(text);
      }
    }
    if (options.png != null) {
      map.picture()
          .matrix(query, answer.getCosts())
          .caption("Each target, joined to the source that gets there cheapest")
          .write(options.png);
    }
    return answer.getCosts().stream().flatMap(List::stream).anyMatch(Objects::nonNull)
        ? ExitStatus.DONE
        : ExitStatus.NEGATIVE;
  }

  /** A file may have more entries than one answer holds, so it asks for some rows at a time. */
  private static QueryAnswer answerInParts(Query query, SingleMapPlanner planner) {
    List<Place> sources = query.getSources();
    int columns = query.getTargets().size() + query.getGoals().size();
    int rows =
        Math.max(
            1, Math.min(MAX_ROWS_AT_ONCE, Limits.HIGHEST.getInt(Limit.MATRIX_ENTRIES) / columns));
    List<List<Double>> costs = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    QueryAnswer part;
    do {
      int first = costs.size();
      part =
          planner.answer(
              Query.newBuilder(query)
                  .setSources(sources.subList(first, Math.min(sources.size(), first + rows)))
                  .build());
      costs.addAll(part.getCosts());
      for (String note :
          StringUtils.splitByWholeSeparator(requireNonNullElse(part.getMessage(), ""), "; ")) {
        notes.add(
            SOURCE_INDEX
                .matcher(note)
                .replaceFirst(index -> String.valueOf(first + Integer.parseInt(index.group()))));
      }
    } while (costs.size() < sources.size());
    part.setCosts(costs);
    part.setMessage(notes.isEmpty() ? null : String.join("; ", notes));
    return part;
  }
}
