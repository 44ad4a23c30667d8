package dev.wayfield.tools.web.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.events.internal.Descriptions;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of {@code POST /api/events}. One fault in it refuses it all, before any is sent.
 */
final class EventBatches {
  static final int MAX_EVENTS = 10_000;

  private static final Pattern JSON_LINES =
      Pattern.compile("(?i)application/(x-)?(ndjson|jsonl|jsonlines)\\b.*");

  /** It only finds where each event ends. Reading them is left to {@link EventJson}. */
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private EventBatches() {}

  /** The events of a JSON list or of JSON Lines; null if the body is meant as one event. */
  static @Nullable List<EventRecord> parse(String body, @Nullable String contentType) {
    try {
      if (contentType != null && JSON_LINES.matcher(contentType).matches()) {
        return lines(body);
      }
      return body.stripLeading().startsWith("[") ? list(body) : null;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadRequestResponse(
          "The list is not valid JSON"
              + (at == null
                  ? "."
                  : " at line %d, column %d.".formatted(at.getLineNr(), at.getColumnNr())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static EventRecord parseOne(String text) {
    try {
      return input(EventJson.parse(text));
    } catch (EventFormatException e) {
      boolean several = text.lines().filter(line -> line.startsWith("{")).count() > 1;
      throw new BadRequestResponse(
          e.getMessage()
              + (several ? "; send JSON Lines with 'Content-Type: application/x-ndjson'" : ""));
    }
  }

  private static List<EventRecord> lines(String body) {
    List<EventRecord> events = new ArrayList<>();
    int number = 0;
    for (Iterator<String> lines = body.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      number++;
      if (!line.isBlank()) {
        add(events, line, "line " + number);
      }
    }
    return events;
  }

  private static List<EventRecord> list(String body) throws IOException {
    List<EventRecord> events = new ArrayList<>();
    try (JsonParser json = JSON.createParser(body)) {
      json.nextToken();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        int start = (int) json.currentTokenLocation().getCharOffset();
        json.skipChildren();
        add(
            events,
            body.substring(start, (int) json.currentTokenLocation().getCharOffset() + 1),
            "event " + (events.size() + 1));
      }
      if (json.nextToken() != null) {
        throw new BadRequestResponse("More text follows the list.");
      }
    }
    return events;
  }

  private static void add(List<EventRecord> events, String text, String where) {
    if (events.size() == MAX_EVENTS) {
      throw new ContentTooLargeResponse(
          "A batch may have " + Descriptions.grouped(MAX_EVENTS) + " events; split this one.");
    }
    try {
      events.add(input(EventJson.parse(text)));
    } catch (IllegalArgumentException e) {
      throw new BadRequestResponse(where + ": " + e.getMessage());
    }
  }

  private static EventRecord input(EventRecord event) {
    if (event instanceof MapChange
        || event instanceof AgentPosition
        || event instanceof RouteRequest
        || event instanceof Query) {
      return event;
    }
    if (event instanceof VehicleActions) {
      throw new IllegalArgumentException(
          "vehicle-actions go to the VDA 5050 bridge, by their topic or `wayfield send`");
    }
    throw new IllegalArgumentException(
        "a " + event.getSchema().getName() + " is an answer, which only the service sends");
  }
}
