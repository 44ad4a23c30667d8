package dev.wayfield.replay.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordingItem;
import dev.wayfield.replay.Recordings;
import dev.wayfield.replay.playback.Replay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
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
  void files(byte[] content) throws IOException {
    replay(Files.write(folder.resolve("fuzzed"), content));
  }

  static Stream<byte[]> files() throws IOException {
    return Stream.of(Files.readAllBytes(sample(0)));
  }

  /** The items in a container as Avro's own tools write it, with no checksum to stop a mutation. */
  @MethodSource
  @FuzzTest
  void items(byte[] items) throws IOException {
    Path file = folder.resolve("fuzzed");
    try (var out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setMeta(RecordingFormat.VERSION_KEY, RecordingFormat.VERSION);
      out.setMeta(RecordingFormat.REVISION_KEY, Planner.REVISION);
      out.create(RecordingItem.getClassSchema(), file.toFile());
      out.appendEncoded(ByteBuffer.wrap(items));
    }
    replay(file);
  }

  static Stream<byte[]> items() throws IOException {
    return Stream.of(itemsOf(sample(0)), itemsOf(sample(3)));
  }

  private static void replay(Path file) throws IOException {
    try (Recording recording = Recording.open(file)) {
      assertThat(new Replay(recording).steps().map(Replay.Step::time).toList()).isSorted();
    } catch (RecordingException refusal) {
      assertThat(refusal.getMessage()).contains("recording");
    }
  }

  private static Path sample(int firstStep) throws IOException {
    return Recordings.write(
        Recordings.stepsOf(Recordings.parse(RUN)),
        firstStep,
        Planner.REVISION,
        folder.resolve("seed"));
  }

  private static byte[] itemsOf(Path file) throws IOException {
    var items = new ByteArrayOutputStream();
    try (var in = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
      while (in.hasNext()) {
        Channels.newChannel(items).write(in.nextBlock());
      }
    }
    return items.toByteArray();
  }
}
