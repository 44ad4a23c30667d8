package dev.wayfield.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.internal.Places;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventJsonTest {
  @ParameterizedTest
  @EnumSource(EventType.class)
  void anyEventSurvivesTheRoundTrip(EventType type) {
    var schema = RecordShape.of(type.recordClass).newRecord().getSchema();
    for (int seed = 0; seed < 20; seed++) {
      Object generic = new RandomData(schema, 1, seed).iterator().next();
      var event = (EventRecord) SpecificData.get().deepCopy(schema, generic);
      assertThat(EventJson.parse(EventJson.format(event))).as("seed %d", seed).isEqualTo(event);
    }
  }

  @Test
  void absentAndNullFieldsTakeTheDefaultsThatAvroGives() {
    assertThat(
            EventJson.parse("{\"agent\":\"a\",\"answer\":null,\"via\":null,\"type\":\"request\"}"))
        .isEqualTo(RouteRequest.newBuilder().setAgent("a").build());
  }

  @Test
  void anAnswerShowsItsVerdictEvenAtTheDefaults() {
    FullPath answer =
        FullPath.newBuilder()
            .setAgent("é🤖")
            .setStatus(Status.UNREACHABLE)
            .setSource(Source.NONE)
            .setCause(Cause.REQUEST)
            .setFrom(Places.at(3.0, 0.5))
            .build();
    var out = new ByteArrayOutputStream();
    try (var writer = new EventWriter(out)) {
      writer.write(answer);
      writer.write(new MapStatus("m", null, 0L, false, null, 0));
    }
    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            {"type":"full-path","agent":"é🤖","seq":0,"mapVersion":0,"status":"UNREACHABLE",\
            "from":{"x":3,"y":0.5},"cost":null,"exact":false,"source":"NONE","cause":"REQUEST",\
            "path":[]}
            {"type":"map-status","map":"m","version":0,"accepted":false}
            """);
  }

  @Test
  void nonsenseThatThePlannerRefusesStillReads() {
    var request =
        EventJson.parse(
            "{\"to\":{\"x\":NaN,\"y\":\"-Infinity\"},\"time\":1e3}", RouteRequest.class);
    assertThat(request.getAgent()).isEmpty();
    assertThat(request.getTime()).isEqualTo(1000);
    assertThat(EventJson.format(request.getTo())).isEqualTo("{\"x\":\"NaN\",\"y\":\"-Infinity\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"type":"request","folow":true} | unknown field 'folow'; did you mean 'follow'?
          {"type":"request","via":[{},{"nod":"a"}]} | unknown field 'via[1].nod'; did you mean 'node'?
          {"type":"map_change"} | unknown type 'map_change'; did you mean 'map-change'?
          {"agent":"a"} | 'type' is missing
          {"type":"request","to":[1,2]} | 'to' must be an object with the fields x, y, z, node, heading
          {"type":"request","to":{"x":"1"}} | 'to.x' must be a number, not "1"
          {"type":"request","via":[null]} | 'via[0]' must be an object
          {"type":"request","agent":7} | 'agent' must be a string in quotes, not 7
          {"type":"request","follow":"yes"} | 'follow' must be true or false
          {"type":"request","time":1.5} | 'time' must be a whole number, not 1.5
          {"type":"request","time":99999999999999999999} | 'time' must be between
          {"type":"request","answer":"both"} | 'answer' cannot be "both"; did you mean 'BOTH'?
          {"type":"map-change","map":"m","edits":[{}]} | 'edits[0].op' is missing
          {"type":"map-change","map":"m","file":"x"} | 'file' is for events files
          {"type":"map-change","map":"m","file":"x","define":{}} | give 'file' or 'define', not both
          {"type":"request","id":"1","id":"2"} | Duplicate field 'id'
          {"type":"request", | the object is cut short
          {"type":"request"} {} | more text follows
          {"type":request} | bad JSON at column
          [{"type":"request"}] | expected one JSON object
          """)
  void anErrorNamesFileLineAndCause(String line, String cause) {
    var reader = new EventReader(new StringReader("\n" + line), "run.jsonl");
    assertThatThrownBy(reader::next)
        .isInstanceOf(EventFormatException.class)
        .hasMessageStartingWith("run.jsonl:2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void readsAFileAsWindowsSavesIt() throws IOException {
    var map =
        MapDefinition.newBuilder()
            .setGrid(new Grid(List.of(".."), Moves.FOUR, List.of(), null))
            .build();
    String text = "\uFEFF{\"type\":\"map-change\",\"map\":\"m\",\"file\":\"a.map\"}\r\n \r\n";
    var reader = new EventReader(new StringReader(text), "-", (file, options) -> map);
    assertThat(reader.next()).isEqualTo(MapChange.newBuilder().setMap("m").setDefine(map).build());
    assertThat(reader.next()).isNull();
  }
}
