package dev.wayfield.engine.queries;

import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.AvroCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Builds the answers to queries, and knows their sizes. */
final class QueryAnswers {
  private static final int MAX_MESSAGE_LENGTH = 2_000;
  private static final int MAX_FAULT_LENGTH = 300;

  /** More than all fields but the result can take, with names and the message at their limits. */
  private static final int MAX_HEADER_BYTES = 16_000;

  private static final int BYTES_PER_ENTRY = 9;
  private static final int MAX_BYTES_PER_ROW = 4;
  private static final AvroCodec<QueryAnswer> CODEC = new AvroCodec<>(new QueryAnswer());

  private QueryAnswers() {}

  static QueryAnswer refusing(Query query, long mapVersion, Refusal refusal) {
    return answer(query, mapVersion, refusal.status(), refusal.message());
  }

  /** An answer that has no result yet. Its message has as many of the notes as fit. */
  static QueryAnswer ok(Query query, long mapVersion, List<String> notes) {
    var message = new StringJoiner("; ");
    for (int i = 0; i < notes.size(); i++) {
      if (message.length() > MAX_MESSAGE_LENGTH - 2 * MAX_FAULT_LENGTH) {
        message.add("and " + (notes.size() - i) + " more");
        break;
      }
      message.add(StringUtils.abbreviate(notes.get(i), MAX_FAULT_LENGTH));
    }
    return answer(query, mapVersion, Status.OK, notes.isEmpty() ? null : message.toString());
  }

  static long maxBytesOfMatrix(Query query) {
    return MAX_HEADER_BYTES
        + BYTES_PER_ENTRY * ValidatedQuery.entriesOf(query)
        + (long) MAX_BYTES_PER_ROW * query.getSources().size();
  }

  static int bytesOf(QueryAnswer answer) {
    return CODEC.encode(answer).length;
  }

  /** A query with a name over the limit is invalid, but its answer must still fit in a record. */
  private static QueryAnswer answer(
      Query query, long mapVersion, Status status, @Nullable String message) {
    return new QueryAnswer(
        StringUtils.truncate(query.getId(), Limits.MAX_NAME_LENGTH),
        StringUtils.truncate(query.getTag(), Limits.MAX_NAME_LENGTH),
        StringUtils.truncate(query.getMap(), Limits.MAX_NAME_LENGTH),
        mapVersion,
        status,
        StringUtils.abbreviate(message, MAX_MESSAGE_LENGTH),
        new ArrayList<>(0),
        null);
  }
}
