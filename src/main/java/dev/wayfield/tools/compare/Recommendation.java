package dev.wayfield.tools.compare;

import dev.wayfield.routing.search.algorithm.Algorithm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Recommends an algorithm, from the scores on one map. */
public final class Recommendation {
  /**
   * An inexact search is recommended only if its mean cost is within this ratio of the cheapest.
   */
  private static final double MAX_COST_RATIO = 1.05;

  /** It must also be this many times as quick as the best exact one. */
  private static final double MIN_SPEED_UP = 1.5;

  private final List<Score> scores;

  public Recommendation(List<Score> scores) {
    this.scores = scores;
  }

  /** One sentence a line. */
  public List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    Optional<Score> exact = quickestSearch(Score::exact);
    exact.ifPresent(
        best ->
            sentences.add(
                "For the cheapest route, %s is quickest here: %s a query%s."
                    .formatted(best.candidate().label(), perQuery(best), afterSetUp(best))));
    Optional<Score> inexact =
        quickestSearch(score -> !score.exact() && score.meanRatio() <= MAX_COST_RATIO)
            .filter(score -> exact.isEmpty() || isMuchQuicker(score, exact.get()));
    if (inexact.isPresent()) {
      sentences.add(tradeOff(inexact.get()));
    } else if (exact.isPresent()) {
      sentences.add("No search that comes within 5% of the cheapest is much quicker.");
    }
    for (Score table : scores.stream().filter(Recommendation::isTable).toList()) {
      bestSearch().ifPresent(search -> sentences.add(tableBreakEven(table, search)));
    }
    return sentences;
  }

  /**
   * How many agents must share a goal before its table is quicker than searching. Empty if it never
   * is.
   */
  OptionalLong breakEvenAgents(Score table) {
    double saved = bestSearch().map(search -> search.meanMicros() - table.meanMicros()).orElse(0.0);
    return isTable(table) && saved > 0
        ? OptionalLong.of(Math.max(1, (long) Math.ceil(table.setUpMillis() * 1e3 / saved)))
        : OptionalLong.empty();
  }

  private static String tradeOff(Score inexact) {
    return "If a route may be dearer, %s takes %s%s: %s dearer on average, %s at worst."
        .formatted(
            inexact.candidate().label(),
            perQuery(inexact),
            afterSetUp(inexact),
            NumberFormats.percent(inexact.meanRatio() - 1),
            NumberFormats.percent(inexact.worstRatio() - 1));
  }

  private String tableBreakEven(Score table, Score search) {
    String bestSearch = search.candidate().label();
    OptionalLong agents = breakEvenAgents(table);
    if (agents.isEmpty()) {
      return "A table does not pay for whole routes here, however many agents share its goal: %s is as quick."
          .formatted(bestSearch);
    }
    String sharing =
        agents.getAsLong() == 1
            ? "1 agent heads for"
            : NumberFormats.count((double) agents.getAsLong()) + " agents share";
    return "A table pays against %s once %s its goal: %s to build, then %s a route."
        .formatted(
            bestSearch, sharing, NumberFormats.time(table.setUpMillis() * 1e3), perQuery(table));
  }

  /** The search that a table has to beat. */
  private Optional<Score> bestSearch() {
    return quickestSearch(Score::exact).or(() -> quickestSearch(score -> true));
  }

  private Optional<Score> quickestSearch(Predicate<Score> qualifies) {
    return scores.stream()
        .filter(score -> !isTable(score) && qualifies.test(score))
        .min(Comparator.comparingDouble(Score::meanMicros));
  }

  private static boolean isMuchQuicker(Score one, Score other) {
    return one.meanMicros() * MIN_SPEED_UP <= other.meanMicros();
  }

  private static boolean isTable(Score score) {
    return score.candidate().algorithm() == Algorithm.TABLE;
  }

  private static String perQuery(Score score) {
    return NumberFormats.time(score.meanMicros());
  }

  private static String afterSetUp(Score score) {
    return score.setUpMillis() < 1
        ? ""
        : ", after " + NumberFormats.time(score.setUpMillis() * 1e3) + " of set-up";
  }
}
