package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Gzip;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Input in each of its forms, all the way through the service's logic. The service survives its own
 * faults, so these look for them in its output.
 */
class EventsFuzzTest {
  private static final List<AvroCodec<?>> CODECS =
      List.of(
          new AvroCodec<>(new MapChange()),
          new AvroCodec<>(new AgentPosition()),
          new AvroCodec<>(new RouteRequest()),
          new AvroCodec<>(new Query()));
  private static final String TRIP =
      "'agent':'a','map':'m','from':{'x':0,'y':0},'to':{'x':4,'y':0},'follow':true";

  @MethodSource
  @FuzzTest
  void events(byte[] choices) {
    assertHandled(FuzzedEvents.of(choices));
  }

  static Stream<byte[]> events() {
    return LongStream.range(0, 100)
        .mapToObj(
            seed -> {
              byte[] choices = new byte[600];
              new Random(seed).nextBytes(choices);
              return choices;
            });
  }

  @MethodSource
  @FuzzTest
  void jsonLines(byte[] text) throws IOException {
    List<EventRecord> events = new ArrayList<>();
    try (var reader = new EventReader(new StringReader(new String(text, UTF_8)), "fuzzed")) {
      for (EventRecord event = reader.next(); event != null; event = reader.next()) {
        assertThat(EventJson.format(EventJson.parse(EventJson.format(event))))
            .isEqualTo(EventJson.format(event));
        if (event instanceof MapChange
            || event instanceof AgentPosition
            || event instanceof RouteRequest
            || event instanceof Query) {
          events.add(event);
        }
      }
    } catch (EventFormatException refusal) {
      assertThat(refusal.getMessage()).startsWith("fuzzed:");
    }
    assertHandled(events);
  }

  static Stream<byte[]> jsonLines() {
    return FuzzedEvents.MAPS.stream()
        .map(map -> Stream.concat(Stream.of(map), inputs()).map(EventJson::format).toList())
        .map(lines -> String.join("\n", lines).getBytes(UTF_8));
  }

  /** Each body is read as each type of input, and as what the parts of a change hold. */
  @MethodSource
  @FuzzTest
  void records(byte[] body) {
    List<EventRecord> events = new ArrayList<>();
    for (AvroCodec<?> codec : CODECS) {
      try {
        events.add(codec.decodeUntrusted(body, 0));
      } catch (AvroRuntimeException refusal) {
        assertThat(refusal.getMessage()).isNotBlank();
      }
    }
    if (!events.isEmpty()) {
      events.add(0, FuzzedEvents.MAPS.get(body.length % FuzzedEvents.MAPS.size()));
      inputs().forEach(events::add);
    }
    events.add(part(body));
    events.add(part(Gzip.pack(body)));
    assertHandled(events);
  }

  static Stream<byte[]> records() {
    return Stream.concat(FuzzedEvents.MAPS.stream(), inputs())
        .map(event -> new AvroCodec<>(event).encode(event))
        .flatMap(body -> Stream.of(body, Gzip.pack(body)));
  }

  private static Stream<EventRecord> inputs() {
    RouteRequest trip = request(TRIP);
    MapChange closure =
        change(
            "'map':'m','edits':[{'op':'BLOCK','name':'s','ttlMs':5,'area':{'polygon':[{'x':2,'y':-1},{'x':3,'y':-1},{'x':2,'y':0.5}]}}]");
    return Stream.of(trip, closure, JsonEvents.position("a", "m", 1, 0, 9L));
  }

  private static MapChange part(byte[] bytes) {
    return MapChange.newBuilder()
        .setMap("m")
        .setId("p")
        .setPart(new Part(0, 1, ByteBuffer.wrap(bytes)))
        .build();
  }

  /** No fault, and the same output from a service that is restored after every event. */
  private static void assertHandled(List<EventRecord> events) {
    assertThat(outputOf(events, true)).isEqualTo(outputOf(events, false));
  }

  private static List<EventRecord> outputOf(List<EventRecord> events, boolean restarting) {
    List<EventRecord> output = new ArrayList<>();
    var run = new LocalRun(output::add);
    for (EventRecord event : events) {
      run.accept(event);
      assertThat(run.planner().stats().faults()).as("faults at %s", event).isZero();
      if (restarting) {
        run.restart();
      }
    }
    run.finish();
    assertThat(output)
        .noneMatch(
            event ->
                event instanceof MapStatus status
                    && InternalFault.MESSAGE.equals(status.getMessage()))
        .noneMatch(
            event ->
                event instanceof DeadLetter letter
                    && InternalFault.MESSAGE.equals(letter.getReason()));
    return output;
  }
}
