package dev.wayfield.events.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

class AvroEncodingTest {
  @Test
  void givesTheBytesOfAvrosGenericWriter() throws IOException {
    for (EventRecord prototype :
        List.of(new JournalEntry(), new NextStep(), new FullPath(), new DeadLetter())) {
      var codec = new AvroCodec<>(prototype);
      var plain = new GenericDatumWriter<>(prototype.getSchema());
      for (long seed = 0; seed < 50; seed++) {
        var expected = new ByteArrayOutputStream();
        plain.write(
            new RandomData(prototype.getSchema(), 1, seed).iterator().next(),
            EncoderFactory.get().directBinaryEncoder(expected, null));
        assertThat(codec.encode(codec.decode(expected.toByteArray())))
            .as("%s, seed %d", prototype.getSchema().getName(), seed)
            .isEqualTo(expected.toByteArray());
      }
    }
  }
}
