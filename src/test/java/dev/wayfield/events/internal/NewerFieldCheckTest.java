package dev.wayfield.events.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewerFieldCheckTest {
  private static final String POINT =
      "{'type':'record','name':'Point','fields':[{'name':'x','type':'int'}%s]}";
  private static final String OUTER =
      "{'type':'record','name':'Outer','fields':[{'name':'points','type':['null',{'type':'array','items':%s}]}%s]}";
  private static final Schema READER = parse(OUTER.formatted(POINT.formatted(""), ""));

  @Test
  void everyFieldOfEverySchemaFileIsMarked() throws IOException {
    Map<String, Object> marks = new TreeMap<>();
    try (Stream<Path> files = Files.list(Path.of("schemas"))) {
      for (Path file : files.filter(any -> any.toString().endsWith(".avsc")).toList()) {
        var parser = new Schema.Parser();
        parser.parse(file.toFile());
        for (Schema type : parser.getTypes().values()) {
          if (type.getType() == Schema.Type.RECORD) {
            type.getFields()
                .forEach(
                    field ->
                        marks.put(
                            file + " " + type.getName() + "." + field.name(),
                            field.getObjectProp(NewerFieldCheck.MARK)));
          }
        }
      }
    }

    assertThat(marks).containsKey(Path.of("schemas", "MapChange.avsc") + " Edge.oneWay");
    assertThat(marks)
        .allSatisfy(
            (field, mark) ->
                assertThat(mark).as("%s needs \"wayfield\": true", field).isEqualTo(true));
  }

  /** The values are in Avro's own JSON encoding. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'boolean'                        | false   | false   | true
          'int'                            | 3       | 3       | 0
          'long'                           | 0       | 0       | 4294967296
          'float'                          | 0.1     | 0.1     | 0.2
          'double'                         | 0       | 0.0     | 0.5
          'string'                         | 'auto'  | 'auto'  | ''
          'bytes'                          | ''      | ''      | 'a'
          ['null','double']                | null    | null    | {'double':0}
          ['int','null']                   | 1       | {'int':1} | null
          {'type':'array','items':'int'}   | []      | []      | [0]
          {'type':'array','items':'int'}   | [1,2]   | [1,2]   | [1]
          {'type':'map','values':'int'}    | {'a':1} | {'a':1} | {'b':1}
          {'type':'fixed','name':'F','size':1}           | 'a' | 'a' | 'b'
          {'type':'enum','name':'E','symbols':['A','B']} | 'B' | 'B' | 'A'
          {'type':'record','name':'R','fields':[{'name':'n','type':'int','default':1}]} | {} | {'n':1} | {'n':2}
          """)
  void findsAMarkedFieldOfAnyTypeUnlessItHoldsItsDefault(
      String type, String declared, String usual, String other) throws IOException {
    String field = ",{'name':'extra','type':%s,'default':%s%s}";
    Schema marked =
        parse(
            OUTER.formatted(
                POINT.formatted(field.formatted(type, declared, ",'wayfield':true")), ""));
    Schema unmarked =
        parse(OUTER.formatted(POINT.formatted(field.formatted(type, declared, "")), ""));
    String record = "{'points':{'array':[{'x':1,'extra':%s},{'x':2,'extra':%s}]}}";

    assertThat(check(marked, record.formatted(usual, usual))).isEmpty();
    assertThat(check(marked, record.formatted(usual, other))).contains("points.extra");
    assertThat(check(unmarked, record.formatted(other, other))).isEmpty();
  }

  @Test
  void aMarkedFieldWithNoDefaultIsAlwaysSet() throws IOException {
    Schema writer =
        parse(
            OUTER.formatted(POINT.formatted(""), ",{'name':'extra','type':'int','wayfield':true}"));
    assertThat(check(writer, "{'points':null,'extra':0}")).contains("extra");
  }

  @Test
  void aProducersOwnFieldIsDroppedWithAllThatItHolds() throws IOException {
    String point = POINT.formatted(",{'name':'extra','type':'int','default':0,'wayfield':true}");
    Schema writer = parse(OUTER.formatted(point, ",{'name':'home','type':'Point'}"));
    assertThat(check(writer, "{'points':null,'home':{'x':1,'extra':5}}")).isEmpty();
  }

  private static Optional<String> check(Schema writer, String json) throws IOException {
    Object record =
        new GenericDatumReader<>(writer)
            .read(null, DecoderFactory.get().jsonDecoder(writer, json.replace('\'', '"')));
    var bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(writer)
        .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return new NewerFieldCheck(writer, READER).firstSetField(bytes.toByteArray(), 0);
  }

  private static Schema parse(String schema) {
    return new Schema.Parser().parse(schema.replace('\'', '"'));
  }
}
