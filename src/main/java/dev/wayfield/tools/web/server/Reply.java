package dev.wayfield.tools.web.server;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import io.javalin.http.ContentType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.concurrent.Callable;

/**
 * The whole response to a call.
 *
 * @param body called on one of the server's threads, so that a Kafka thread only hands it over
 */
public record Reply(int status, String contentType, Callable<String> body) {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(EventRecord.class, new EventSerializer()));

  /** Events in the value take the JSON form that they have in an events file. */
  public static Reply json(int status, Object value) {
    return new Reply(status, ContentType.JSON, () -> JSON.writeValueAsString(value));
  }

  public static Reply ok(Object value) {
    return json(HttpStatus.OK.getCode(), value);
  }

  private static final class EventSerializer extends JsonSerializer<EventRecord> {
    @Override
    public void serialize(EventRecord event, JsonGenerator json, SerializerProvider unused)
        throws IOException {
      json.writeRawValue(EventJson.format(event));
    }
  }
}
