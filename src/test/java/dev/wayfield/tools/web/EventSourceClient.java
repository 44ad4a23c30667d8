package dev.wayfield.tools.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads server-sent events from a bare socket, no faster than a test asks for them. */
final class EventSourceClient implements AutoCloseable {
  /** An answer's name is {@code message}. */
  record Event(String name, String id, JsonNode data) {}

  private final Socket socket;
  private final BufferedReader lines;
  private String lastId;

  /** Returns after the first event, from when on no answer can be missed. */
  EventSourceClient(Viewer server, String query, String... headers) throws IOException {
    socket = HttpCall.begin(server, "GET /api/answers?" + query, "", headers);
    lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    assertThat(lines.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n")))
        .contains("200 OK", "text/event-stream");
    assertThat(next().name).isEqualTo("cursor");
  }

  static EventSourceClient resume(Viewer server, String query, String id) throws IOException {
    return new EventSourceClient(server, query, "Last-Event-ID: " + id);
  }

  String lastId() {
    return lastId;
  }

  /** Null once the server has ended the stream. */
  Event next() throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.isEmpty()) {
        lastId = requireNonNull(fields.get("id"), "every event has an id");
        return new Event(
            fields.getOrDefault("event", "message"), lastId, ApiClient.parse(fields.get("data")));
      }
      String[] field = line.split(": ", 2);
      fields.put(field[0], field[1]);
    }
    return null;
  }

  /**
   * The next event that is more than a cursor. Cursors keep the socket from timing out, so this
   * must.
   */
  Event nextNews() throws IOException {
    for (int cursors = 0; cursors < 6; cursors++) {
      Event event = requireNonNull(next(), "the stream has ended");
      if (!event.name.equals("cursor")) {
        return event;
      }
    }
    throw new AssertionError("The stream has had only cursors.");
  }

  JsonNode nextAnswer() throws IOException {
    Event event = nextNews();
    assertThat(event.name).as("%s", event).isEqualTo("message");
    return event.data;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
