package dev.wayfield.events.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.MapChange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** Records of a few bytes that claim far more. */
class AvroCodecTest {
  /** A change's map "", and no id, time or definition. Its edits come next. */
  private static final byte[] UP_TO_EDITS = {0, 0, 0, 0};

  @Test
  void refusesAnArrayThatItsBytesCannotHold() throws IOException {
    var codec = new AvroCodec<>(new MapChange());
    for (long claim : new long[] {1L << 20, Integer.MAX_VALUE - 8, Long.MAX_VALUE}) {
      String reason = claim == Long.MAX_VALUE ? "impossible" : "cut short";
      assertRefused(codec, ArrayUtils.addAll(UP_TO_EDITS, longs(claim)), reason);
      assertRefused(codec, ArrayUtils.addAll(UP_TO_EDITS, longs(-claim, 0)), reason);
    }
  }

  @Test
  void refusesMillionsOfTinyItemsBeforeMakingThem() throws IOException {
    byte[] start = ArrayUtils.addAll(UP_TO_EDITS, longs(BodyCheck.MAX_ITEMS + 1));
    byte[] body = Arrays.copyOf(start, BodyCheck.MAX_ITEMS + 100);
    assertRefused(new AvroCodec<>(new MapChange()), body, "over 26000000 items");
  }

  @Test
  void refusesAStringLongerThanTheRecord() throws IOException {
    assertRefused(new AvroCodec<>(new MapChange()), longs(Integer.MAX_VALUE - 8), "cut short");
  }

  @Test
  void skipsAFewItemsOfNoBytesAndRefusesMany() throws IOException {
    var codec = withExtraField("{'type':'array','items':'null'}");
    assertThat(codec.decodeUntrusted(longs(0, 500, 0), 0).getMap()).isEmpty();
    assertRefused(codec, longs(0, 2_000_000_000, 0), "claims more items");
    // Each block alone is harmless.
    assertRefused(codec, longs(0, 500, 500, 500, 0), "claims more items");
    assertRefused(
        withExtraField("{'type':'map','values':'null'}"), longs(0, 1L << 30), "claims more items");
  }

  @Test
  void refusesABlockWhoseStatedSizeWouldMakeAReaderSkipToOtherBytes() throws IOException {
    var codec = withExtraField("{'type':'array','items':'int'}");
    assertThat(codec.decodeUntrusted(longs(0, -2, 2, 7, 7, 0), 0).getMap()).isEmpty();
    assertRefused(codec, longs(0, -2, 1, 7, 7, 0), "another size");
  }

  @Test
  void readsItemsThatAnOlderWriterMadeSmallerThanOurs() throws IOException {
    var codec =
        withField(
            "edits",
            "{'type':'array','items':{'type':'record','name':'Edit','fields':[{'name':'op','type':{'type':'enum','name':'Op','symbols':['LIFT']}}]}}");
    byte[] body = longs(0, 2, 0, 0, 0);
    assertThat(codec.decodeUntrusted(body, 0).getEdits()).hasSize(2);
    assertThat(codec.decode(body).getEdits()).hasSize(2);
  }

  @Test
  void refusesEditsThatTheWritersSchemaMakesOfNoBytes() throws IOException {
    var codec =
        withField("edits", "{'type':'array','items':{'type':'record','name':'Edit','fields':[]}}");
    assertRefused(codec, longs(0, 100_000_000, 0), "claims more items");
  }

  @Test
  void readsARecursiveFieldUpToTheLimitOnNesting() {
    var codec =
        withExtraField(
            "{'type':'record','name':'Link','fields':[{'name':'next','type':['null','Link']}]}");
    assertThat(codec.decodeUntrusted(chain(99), 0).getMap()).isEmpty();
    assertRefused(codec, chain(100), "nested too deeply");
    assertRefused(codec, chain(900_000), "nested too deeply");
  }

  @Test
  void refusesASchemaThatDoublesAtEveryLevel() throws IOException {
    String type = "{'type':'record','name':'R0','fields':[]}";
    for (int level = 1; level <= 60; level++) {
      type =
          "{'type':'record','name':'R%d','fields':[{'name':'a','type':%s},{'name':'b','type':'R%d'}]}"
              .formatted(level, type, level - 1);
    }
    assertRefused(withExtraField(type), longs(0), "far more values");
    assertThat(withExtraField("['null'," + type + "]").decodeUntrusted(longs(0, 0), 0).getMap())
        .isEmpty();
  }

  /** An empty map name, then this many links. */
  private static byte[] chain(int links) {
    byte[] body = new byte[links + 1];
    Arrays.fill(body, 1, links, (byte) 2);
    return body;
  }

  private static AvroCodec<MapChange> withExtraField(String type) {
    return withField("extra", type);
  }

  private static AvroCodec<MapChange> withField(String name, String type) {
    String schema =
        "{'type':'record','name':'MapChange','namespace':'dev.wayfield.events','fields':[{'name':'map','type':'string'},{'name':'%s','type':%s}]}"
            .formatted(name, type);
    return new AvroCodec<>(new MapChange(), new Schema.Parser().parse(schema.replace('\'', '"')));
  }

  private static byte[] longs(long... values) throws IOException {
    var bytes = new ByteArrayOutputStream();
    for (long value : values) {
      EncoderFactory.get().directBinaryEncoder(bytes, null).writeLong(value);
    }
    return bytes.toByteArray();
  }

  private static void assertRefused(AvroCodec<MapChange> codec, byte[] body, String reason) {
    assertThatThrownBy(() -> codec.decodeUntrusted(body, 0))
        .isInstanceOf(AvroRuntimeException.class)
        .hasMessageContaining(reason);
  }
}
