package dev.wayfield.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.wayfield.events.text.Spelling;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * The plain JSON form of one event: its Avro fields with no union wrappers, plus {@code type}.
 * Bytes are Base64. {@link EventReader} and {@link EventWriter} handle whole files of them.
 */
public final class EventJson {
  static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          // A request with NaN in it is well formed, and gets its refusal from the planner.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .rootValueSeparator("")
          .build();

  private EventJson() {}

  /**
   * Reads an event of any type. A map change may not name a {@code file} here.
   *
   * @throws EventFormatException if the text is anything but one event
   */
  public static EventRecord parse(String json) {
    return read(json, null, null);
  }

  /**
   * Reads a record whose class is known, so that {@code type} may be left out. It may be a part of
   * an event, such as an {@link Area}.
   *
   * @throws EventFormatException if the text is anything but one such record
   */
  public static <T extends EventRecord> T parse(String json, Class<T> recordClass) {
    return recordClass.cast(read(json, recordClass, null));
  }

  /** An event, or a part of one, on one line. */
  public static String format(EventRecord record) {
    var text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      RecordPrinter.print(record, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static EventRecord read(
      String text, @Nullable Class<?> knownClass, @Nullable MapFileReader mapFiles) {
    try (JsonParser json = openObject(text)) {
      var parser = new RecordParser(json);
      EventRecord record =
          parser.record(RecordShape.of(knownClass != null ? knownClass : typeOf(text).recordClass));
      requireEnd(json);
      String file = parser.mapFile();
      if (file != null && record instanceof MapChange change) {
        if (change.getDefine() != null) {
          throw new EventFormatException("give 'file' or 'define', not both", null);
        }
        if (mapFiles == null) {
          throw new EventFormatException("'file' is for events files; give 'define' here", null);
        }
        change.setDefine(mapFiles.read(file, parser.mapOptions()));
      } else if (!parser.mapOptions().isEmpty()) {
        throw new EventFormatException(
            "'options' says how to read a 'file', and there is none", null);
      }
      return record;
    } catch (JsonProcessingException e) {
      throw new EventFormatException(syntaxFault(e, text), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a sync line, or returns null if the text has another type. */
  static @Nullable SyncLine readSync(String text) {
    // Spares nearly every event a second look for its type.
    if (!text.contains(SyncLine.LABEL)) {
      return null;
    }
    try (JsonParser json = openObject(text)) {
      if (!labelOf(text).equals(SyncLine.LABEL)) {
        return null;
      }
      Long time = new RecordParser(json).syncTime();
      requireEnd(json);
      return new SyncLine(text, time);
    } catch (JsonProcessingException e) {
      throw new EventFormatException(syntaxFault(e, text), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonParser openObject(String text) throws IOException {
    JsonParser json = FACTORY.createParser(text);
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw new EventFormatException(
          "expected one JSON object, in { and }, with no list around it", null);
    }
    return json;
  }

  private static void requireEnd(JsonParser json) throws IOException {
    if (json.nextToken() != null) {
      throw new EventFormatException("more text follows the object", null);
    }
  }

  private static EventType typeOf(String text) throws IOException {
    String label = labelOf(text);
    EventType type = EventType.labelled(label);
    if (type == null) {
      throw new EventFormatException(
          "unknown type '%s'; %s"
              .formatted(Spelling.excerpt(label), Spelling.hint(label, EventType.LABELS)),
          null);
    }
    return type;
  }

  /** Looks ahead for the type, which may be the last field but decides how the others are read. */
  private static String labelOf(String text) throws IOException {
    try (JsonParser json = openObject(text)) {
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        if (name.equals(EventType.FIELD)) {
          return json.getText();
        }
        json.skipChildren();
      }
    }
    throw new EventFormatException(
        "'type' is missing; it is one of " + String.join(", ", EventType.LABELS), null);
  }

  private static String syntaxFault(JsonProcessingException fault, String text) {
    String reason = fault.getOriginalMessage();
    if (reason.startsWith("Unexpected end-of-input")) {
      return "the object is cut short; an event must be whole, and on one line";
    }
    JsonLocation at = fault.getLocation();
    String column =
        at == null ? "" : " at column " + Math.min(at.getCharOffset() + 1, text.length());
    // The rest of Jackson's message speaks of its own settings.
    return "bad JSON" + column + ": " + reason.split(": | \\((for|from|not recog|start)", 2)[0];
  }
}
