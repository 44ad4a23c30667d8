package dev.wayfield.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.wayfield.planner.Planner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Any file replays as far as it is whole, or is refused with a sentence. */
class RecordingFuzzTest {
  private static final String RUN =
      """
      {"type":"map-change","map":"m","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"request","agent":"a","map":"m","from":{"x":0,"y":0},"to":{"x":3,"y":0},"follow":true}
      {"type":"map-change","map":"m","edits":[{"op":"BLOCK","name":"s","area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"position","agent":"a","map":"m","at":{"x":0,"y":1}}
      {"type":"map-change","map":"m","edits":[{"op":"LIFT","name":"s"}]}
      """;

  @TempDir static Path folder;

  @MethodSource
  @FuzzTest
  void recordings(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("fuzzed"), content);
    try (Recording recording = Recording.open(file)) {
      assertThat(new Replay(recording).steps().count()).isLessThan(content.length);
    } catch (RecordingException refusal) {
      assertThat(refusal.getMessage()).contains("recording");
    }
  }

  static Stream<byte[]> recordings() throws IOException {
    Path file =
        Recordings.write(
            Recordings.stepsOf(Recordings.parse(RUN)), 3, Planner.REVISION, folder.resolve("seed"));
    return Stream.of(Files.readAllBytes(file), rewritten(file));
  }

  /** As Avro's own tools would copy it: with no compression or checksum to stop a mutation. */
  private static byte[] rewritten(Path file) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var in = new DataFileReader<>(file.toFile(), new GenericDatumReader<>());
        var out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      for (String key : List.of(RecordingFormat.VERSION_KEY, RecordingFormat.REVISION_KEY)) {
        out.setMeta(key, in.getMeta(key));
      }
      out.create(
          new Schema.Parser().parse(SchemaNormalization.toParsingForm(in.getSchema())), bytes);
      for (Object item : in) {
        out.append(item);
      }
    }
    return bytes.toByteArray();
  }
}
