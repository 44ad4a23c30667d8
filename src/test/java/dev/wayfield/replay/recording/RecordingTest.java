package dev.wayfield.replay.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.RandomTraffic;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  @TempDir static Path folder;
  private static List<RecordedStep> steps;
  private static Path whole;

  private record Read(List<RecordedStep> steps, String damage) {}

  @BeforeAll
  static void record() throws IOException {
    steps = Recordings.stepsOf(new RandomTraffic(1, 40, 20, 0).next(1_500));
    whole = Recordings.write(steps, 0, Planner.REVISION, folder.resolve("whole.avro"));
  }

  @Test
  void givesBackWhatWasWritten() throws IOException {
    assertThat(read(whole)).isEqualTo(new Read(steps, null));
  }

  @Test
  void aPlainAvroToolReadsItAndMayRewriteIt() throws IOException {
    assertThat(read(rewritten())).isEqualTo(new Read(steps, null));
  }

  @Test
  void aNewerFormatIsRefusedByNameWhateverItHolds() throws IOException {
    Path newer = folder.resolve("newer.avro");
    try (var out = new DataFileWriter<>(new GenericDatumWriter<String>())) {
      out.setMeta("wayfield.format", 3).create(Schema.create(Schema.Type.STRING), newer.toFile());
      out.append("nothing like today's items");
    }
    assertThatThrownBy(() -> Recording.open(newer))
        .hasMessageContaining("has format 3, and this Wayfield reads up to format 2");
  }

  @Test
  void aFileCutAnywhereGivesItsWholeStepsAndSaysSo() throws IOException {
    byte[] bytes = Files.readAllBytes(whole);
    int longest = 0;
    for (int length = bytes.length - 1; length > bytes.length / 2; length -= bytes.length / 23) {
      Read read = read(Files.write(folder.resolve("cut.avro"), Arrays.copyOf(bytes, length)));
      assertThat(read.steps()).isEqualTo(steps.subList(0, read.steps().size()));
      assertThat(read.damage()).contains("stops after entry " + read.steps().size());
      longest = Math.max(longest, read.steps().size());
    }
    assertThat(longest).isEqualTo(steps.size());
  }

  @Test
  void aFlippedBitNeverGivesAWrongStep() throws IOException {
    assertFlippedBitsAreFound(whole, steps);
  }

  @Test
  void aFlippedBitIsFoundInAReleasedRecordingToo() throws IOException {
    Path released = Path.of("src/test/resources/fixtures/0.1.0/recording.avro");
    Read read = read(released);

    assertThat(read.damage()).isNull();
    assertThat(read.steps()).isNotEmpty();
    assertFlippedBitsAreFound(released, read.steps());
  }

  /** Avro would take the field for an unknown one, and fill in the default of the real one. */
  @Test
  void aDamagedFieldNameInTheSchemaIsFound() throws IOException {
    String text =
        Files.readString(whole, ISO_8859_1).replace("\"name\":\"follow\"", "\"name\":\"fellow\"");
    Path damaged = Files.writeString(folder.resolve("renamed.avro"), text, ISO_8859_1);

    assertThatThrownBy(() -> Recording.open(damaged)).hasMessageContaining("damaged");
  }

  private static void assertFlippedBitsAreFound(Path whole, List<RecordedStep> steps)
      throws IOException {
    String text = Files.readString(whole, ISO_8859_1);
    String syncMarker = text.substring(text.length() - DataFileConstants.SYNC_SIZE);
    int firstBlock = text.indexOf(syncMarker);
    int noticed = 0;
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      // A flip in the header may be harmless, as in a field's doc.
      flipIsNoticed(whole, random.nextInt(firstBlock), random.nextInt(8), steps);
      if (flipIsNoticed(
          whole, random.nextInt(firstBlock, text.length()), random.nextInt(8), steps)) {
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(37);
  }

  /** Fails if the flip gives a wrong step, or loses one silently. */
  private static boolean flipIsNoticed(Path whole, int index, int bit, List<RecordedStep> steps)
      throws IOException {
    byte[] bytes = Files.readAllBytes(whole);
    bytes[index] ^= (byte) (1 << bit);
    try {
      Read read = read(Files.write(folder.resolve("flipped.avro"), bytes));
      int expected = read.damage() == null ? steps.size() : read.steps().size();
      assertThat(read.steps())
          .as("bit %d of byte %d", bit, index)
          .isEqualTo(steps.subList(0, expected));
      return read.damage() != null;
    } catch (RecordingException refused) {
      return true;
    }
  }

  private static Read read(Path file) throws IOException {
    try (var recording = Recording.open(file)) {
      List<RecordedStep> found = new ArrayList<>();
      recording.steps().forEach(found::add);
      return new Read(found, recording.damage());
    }
  }

  private static Path rewritten() throws IOException {
    Path copy = folder.resolve("rewritten.avro");
    try (var in = new DataFileReader<>(whole.toFile(), new GenericDatumReader<GenericRecord>());
        var out = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>())) {
      assertThat(in.getMetaString("avro.codec")).isEqualTo("zstandard");
      out.setMeta("wayfield.format", in.getMetaString("wayfield.format"))
          .setMeta("wayfield.revision", in.getMetaString("wayfield.revision"))
          .setSyncInterval(5_000)
          .create(in.getSchema(), copy.toFile());
      for (GenericRecord item : in) {
        out.append(item);
      }
    }
    return copy;
  }
}
