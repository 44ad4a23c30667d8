package dev.wayfield.tools.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Formats scores as table rows, JSON or CSV. */
public final class ScoreReport {
  public static final List<String> HEADINGS =
      List.of(
          "algorithm",
          "solved",
          "optimal",
          "mean excess",
          "worst excess",
          "expanded",
          "per query",
          "set-up",
          "memory");

  private final List<Score> scores;

  /** There is at least one score. */
  public ScoreReport(List<Score> scores) {
    this.scores = scores;
  }

  /** The cells under {@link #HEADINGS}. */
  public List<List<String>> rows() {
    return scores.stream().map(ScoreReport::cells).toList();
  }

  public void writeJson(PrintWriter out) {
    out.println(records());
  }

  public void writeCsv(PrintWriter out) throws IOException {
    ArrayNode records = records();
    var csv = new CSVPrinter(out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
    csv.printRecord(records.get(0).propertyStream().map(Map.Entry::getKey));
    for (JsonNode record : records) {
      csv.printRecord(record.valueStream().map(value -> value.asText("")));
    }
  }

  private static List<String> cells(Score score) {
    return List.of(
        score.candidate().label(),
        score.solved() + "/" + score.queries(),
        NumberFormats.percent((double) score.optimal() / score.solved()),
        NumberFormats.percent(score.meanRatio() - 1),
        NumberFormats.percent(score.worstRatio() - 1),
        NumberFormats.count(score.meanExpanded()),
        NumberFormats.time(score.meanMicros()),
        score.setUpMillis() < 0.05 ? "-" : NumberFormats.time(score.setUpMillis() * 1e3),
        score.memoryBytes() == 0 ? "-" : NumberFormats.bytes(score.memoryBytes()));
  }

  private ArrayNode records() {
    var advice = new Recommendation(scores);
    ArrayNode records = JsonNodeFactory.instance.arrayNode();
    for (Score score : scores) {
      OptionalLong agents = advice.breakEvenAgents(score);
      ObjectNode record = records.addObject();
      record
          .put("algorithm", score.candidate().label())
          .put("queries", score.queries())
          .put("solved", score.solved())
          .put("optimal", score.optimal())
          .put("meanRatio", decimal(score.meanRatio(), 6))
          .put("worstRatio", decimal(score.worstRatio(), 6))
          .put("meanExpanded", decimal(score.meanExpanded(), 2))
          .put("meanMicros", decimal(score.meanMicros(), 2))
          .put("longestTenthExpanded", decimal(score.longestTenthExpanded(), 2))
          .put("longestTenthMicros", decimal(score.longestTenthMicros(), 2))
          .put("setUpMillis", decimal(score.setUpMillis(), 3))
          .put("memoryBytes", score.memoryBytes())
          .put("exact", score.exact())
          .put("agentsToPay", agents.isPresent() ? Long.valueOf(agents.getAsLong()) : null);
    }
    return records;
  }

  private static @Nullable BigDecimal decimal(double value, int places) {
    return Double.isNaN(value)
        ? null
        : BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP);
  }
}
