package dev.wayfield.replay.playback;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.replay.recording.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compares replayed answers with recorded ones, byte for byte. */
public final class ReplayVerifier {
  private static final int FIELDS_SHOWN = 20;

  private final AvroCodec<NextStep> nextStepCodec = new AvroCodec<>(new NextStep());
  private final AvroCodec<FullPath> fullPathCodec = new AvroCodec<>(new FullPath());
  private final AvroCodec<QueryAnswer> queryAnswerCodec = new AvroCodec<>(new QueryAnswer());
  private final Selection selection;
  private final long answersLostUntil;
  private long entries;
  private long compared;
  private long lost;

  public ReplayVerifier(RecordingHeader header, Selection selection) {
    this.selection = selection;
    answersLostUntil = Objects.requireNonNullElse(header.getAnswersLostUntil(), Long.MIN_VALUE);
  }

  /** Describes a step's first difference, in lines; none if it has none. */
  public List<String> check(Replay.Step step) {
    RecordedStep recorded = step.recorded();
    entries++;
    if (!selection.hasTime(step.time())) {
      return List.of();
    }
    RecordedStep replayed = Replay.asRecorded(0, 0, recorded.getEntry(), step.answers());
    boolean mayBeLost = recorded.getEntry().getTime() <= answersLostUntil;
    List<String> lines =
        compare(recorded.getFullPaths(), replayed.getFullPaths(), fullPathCodec, mayBeLost);
    if (lines.isEmpty()) {
      lines = compare(recorded.getNextSteps(), replayed.getNextSteps(), nextStepCodec, mayBeLost);
    }
    if (lines.isEmpty()) {
      lines =
          compare(
              recorded.getQueryAnswers(), replayed.getQueryAnswers(), queryAnswerCodec, mayBeLost);
    }
    if (!lines.isEmpty()) {
      lines.add(
          "It answers entry %d (journal partition %d, offset %d) of %s:"
              .formatted(
                  entries,
                  recorded.getPartition(),
                  recorded.getOffset(),
                  Times.format(recorded.getEntry().getTime())));
      lines.add("  " + EventDescriptions.entry(recorded.getEntry()));
    }
    return lines;
  }

  /** Whether no answer has been checked. */
  public boolean isIdle() {
    return compared + lost == 0;
  }

  /** The report for a replay with no difference. */
  public String summary() {
    String unchecked =
        lost == 0
            ? ""
            : " The cluster had deleted " + Descriptions.count(lost, "other answer") + ".";
    return "No difference: %s to %s, byte for byte.%s"
        .formatted(
            Descriptions.count(compared, "answer"),
            Descriptions.count(entries, "entry"),
            unchecked);
  }

  private <T extends EventRecord> List<String> compare(
      List<T> allRecorded, List<T> allReplayed, AvroCodec<T> codec, boolean mayBeLost) {
    var recorded = allRecorded.stream().filter(selection::hasAnswer).iterator();
    T sent = recorded.hasNext() ? recorded.next() : null;
    for (T replayed : allReplayed.stream().filter(selection::hasAnswer).toList()) {
      if (sent != null
          && Arrays.equals(codec.encode(sent), codec.encode(withFieldsOf(sent, replayed)))) {
        compared++;
        sent = recorded.hasNext() ? recorded.next() : null;
      } else if (mayBeLost && (sent == null || !isSameAnswer(sent, replayed))) {
        lost++;
      } else {
        return describeMismatch(sent, replayed, allRecorded.size() - allReplayed.size());
      }
    }
    return sent == null ? new ArrayList<>() : describeMismatch(sent, null, 1);
  }

  /** Revision 1 gave no lengths. This takes them out of a replayed answer, to compare the rest. */
  private static <T extends EventRecord> T withFieldsOf(T recorded, T replayed) {
    if (!(recorded instanceof QueryAnswer)
        && recorded.get("cost") != null
        && recorded.get("length") == null) {
      replayed.put("length", null);
    }
    return replayed;
  }

  private static boolean isSameAnswer(EventRecord one, EventRecord other) {
    return (one instanceof QueryAnswer
            ? Stream.of("request", "tag", "map")
            : Stream.of("agent", "request", "seq"))
        .allMatch(field -> Objects.equals(one.get(field), other.get(field)));
  }

  /** The {@code surplus} is how many more answers were recorded than replayed. */
  private static List<String> describeMismatch(
      @Nullable EventRecord recorded, @Nullable EventRecord replayed, int surplus) {
    List<String> lines = new ArrayList<>();
    if (recorded != null
        && replayed != null
        && (surplus == 0 || isSameAnswer(recorded, replayed))) {
      lines.add("The first difference is in " + title(recorded) + ":");
      differences("", recorded, replayed, lines);
    } else if (recorded != null && (replayed == null || surplus > 0)) {
      lines.add("The first difference: the replay does not give " + title(recorded) + ":");
      lines.add("  " + EventJson.format(recorded));
    } else if (replayed != null) {
      lines.add("The first difference: the recording lacks " + title(replayed) + ":");
      lines.add("  " + EventJson.format(replayed));
    }
    return lines;
  }

  private static String title(EventRecord answer) {
    Object request = answer.get("request");
    if (answer instanceof QueryAnswer) {
      return "the answer to "
          + (request == null ? "a query" : "query " + Descriptions.name((String) request));
    }
    return "the %s for agent %s%s, seq %s"
        .formatted(
            answer.getSchema().getName(),
            Descriptions.name((String) answer.get("agent")),
            request == null ? "" : ", request " + Descriptions.name((String) request),
            answer.get("seq"));
  }

  private static void differences(
      String field, @Nullable Object recorded, @Nullable Object replayed, List<String> lines) {
    if (lines.size() > FIELDS_SHOWN || Objects.equals(recorded, replayed)) {
      return;
    }
    if (field.isEmpty()
        && recorded instanceof EventRecord one
        && replayed instanceof EventRecord other) {
      for (Schema.Field each : one.getSchema().getFields()) {
        differences(each.name(), one.get(each.pos()), other.get(each.pos()), lines);
      }
    } else if (recorded instanceof List<?> one && replayed instanceof List<?> other) {
      differences(field + " length", one.size(), other.size(), lines);
      for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
        differences(field + "[" + i + "]", one.get(i), other.get(i), lines);
      }
    } else {
      lines.add("  " + field + ": recorded " + render(recorded) + ", replayed " + render(replayed));
    }
  }

  private static String render(@Nullable Object value) {
    if (value instanceof EventRecord record) {
      return EventJson.format(record);
    }
    return value instanceof String text ? Descriptions.name(text) : String.valueOf(value);
  }
}
