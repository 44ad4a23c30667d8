package dev.wayfield.tools.web.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.tools.web.server.AsyncResponse;
import dev.wayfield.tools.web.server.Refusals;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;

/** The response of one stream, in the format of server-sent events. No method blocks. */
final class EventStream {
  /** Once this much waits for the socket, the stream takes no more. */
  private static final int FULL_BYTES = 32 << 10;

  private static final byte[] RETRY = "retry: 1000\n".getBytes(UTF_8);

  /** It has data, because a client passes on no event without. */
  private static final byte[] CURSOR = "event: cursor\ndata: {}\n\n".getBytes(UTF_8);

  private final AsyncResponse response;

  EventStream(AsyncResponse response) {
    this.response = response;
    // The header tells nginx, and the proxies that follow it, to pass each event on at once.
    response.begin(HttpStatus.OK.getCode(), "text/event-stream", Map.of("X-Accel-Buffering", "no"));
    response.write(RETRY);
  }

  /** An event without its id, so that all streams can share it. */
  static byte[] message(EventRecord answer) {
    return ("data: " + EventJson.format(answer) + "\n\n").getBytes(UTF_8);
  }

  /** Likewise, an event that says what went wrong. */
  static byte[] fault(HttpResponseException reason) {
    return ("event: fault\ndata: " + Refusals.json(reason) + "\n\n").getBytes(UTF_8);
  }

  boolean hasRoom() {
    if (response.queuedBytes() >= FULL_BYTES) {
      response.flush();
    }
    return response.queuedBytes() < FULL_BYTES;
  }

  void send(String id, byte[] event) {
    response.write(("id: " + id + "\n").getBytes(UTF_8));
    response.write(event);
  }

  /** Moves the client's position on, with no answer. */
  void sendCursor(String id) {
    send(id, CURSOR);
    flush();
  }

  void flush() {
    response.flush();
  }

  /**
   * Sends a fault and ends. The fault repeats the client's position, since some clients forget it
   * when a connection brings an event with none.
   */
  void fail(String id, HttpResponseException reason) {
    send(id, fault(reason));
    response.end();
  }
}
