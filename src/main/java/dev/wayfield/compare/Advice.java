package dev.wayfield.compare;

import dev.wayfield.search.Algorithm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** What the scores of one map say about which algorithm to ask for. */
public final class Advice {
  /** A search that is not exact is worth naming if it is this close to the cheapest on average. */
  private static final double GOOD_ENOUGH_RATIO = 1.05;

  /** It must also be this many times as quick as the best exact one. */
  private static final double WORTHWHILE_SPEED_UP = 1.5;

  private final List<Score> scores;

  public Advice(List<Score> scores) {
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
                    .formatted(best.contender().label(), perQuery(best), afterSetUp(best))));
    Optional<Score> rough =
        quickestSearch(score -> !score.exact() && score.meanRatio() <= GOOD_ENOUGH_RATIO)
            .filter(score -> exact.isEmpty() || isMuchQuicker(score, exact.get()));
    if (rough.isPresent()) {
      sentences.add(tradeOff(rough.get()));
    } else if (exact.isPresent()) {
      sentences.add("No search that comes within 5% of the cheapest is much quicker.");
    }
    for (Score table : scores.stream().filter(Advice::isTable).toList()) {
      rival().ifPresent(search -> sentences.add(whenTablesPay(table, search)));
    }
    return sentences;
  }

  /** For the score of {@code table}: how many agents must share a goal, if any number will do. */
  OptionalLong agentsToPay(Score table) {
    double saved = rival().map(search -> search.meanMicros() - table.meanMicros()).orElse(0.0);
    return isTable(table) && saved > 0
        ? OptionalLong.of(Math.max(1, (long) Math.ceil(table.setUpMillis() * 1e3 / saved)))
        : OptionalLong.empty();
  }

  private static String tradeOff(Score rough) {
    return "If a route may be dearer, %s takes %s%s: %s dearer on average, %s at worst."
        .formatted(
            rough.contender().label(),
            perQuery(rough),
            afterSetUp(rough),
            Figures.percent(rough.meanRatio() - 1),
            Figures.percent(rough.worstRatio() - 1));
  }

  private String whenTablesPay(Score table, Score search) {
    String rival = search.contender().label();
    OptionalLong agents = agentsToPay(table);
    if (agents.isEmpty()) {
      return "A table does not pay for whole routes here, however many agents share its goal: %s is as quick."
          .formatted(rival);
    }
    String sharing =
        agents.getAsLong() == 1
            ? "1 agent heads for"
            : Figures.count((double) agents.getAsLong()) + " agents share";
    return "A table pays against %s once %s its goal: %s to build, then %s a route."
        .formatted(rival, sharing, Figures.time(table.setUpMillis() * 1e3), perQuery(table));
  }

  /** The search that a table has to beat. */
  private Optional<Score> rival() {
    return quickestSearch(Score::exact).or(() -> quickestSearch(score -> true));
  }

  private Optional<Score> quickestSearch(Predicate<Score> qualifies) {
    return scores.stream()
        .filter(score -> !isTable(score) && qualifies.test(score))
        .min(Comparator.comparingDouble(Score::meanMicros));
  }

  private static boolean isMuchQuicker(Score one, Score other) {
    return one.meanMicros() * WORTHWHILE_SPEED_UP <= other.meanMicros();
  }

  private static boolean isTable(Score score) {
    return score.contender().algorithm() == Algorithm.TABLE;
  }

  private static String perQuery(Score score) {
    return Figures.time(score.meanMicros());
  }

  private static String afterSetUp(Score score) {
    return score.setUpMillis() < 1
        ? ""
        : ", after " + Figures.time(score.setUpMillis() * 1e3) + " of set-up";
  }
}
