package dev.wayfield.events;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Writes events as JSON Lines in UTF-8, through a buffer. Closing it flushes, and leaves the stream
 * open. A failed write throws {@link UncheckedIOException}, so that it can serve as a listener.
 */
public final class EventWriter implements Closeable, Flushable {
  private final JsonGenerator json;

  public EventWriter(OutputStream out) {
    try {
      json = EventJson.FACTORY.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void write(EventRecord event) {
    try {
      RecordPrinter.print(event, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void flush() {
    try {
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    flush();
  }
}
