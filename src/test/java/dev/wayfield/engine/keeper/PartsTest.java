package dev.wayfield.engine.keeper;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.maps.SliceBuffer;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;

class PartsTest {
  private final KeeperFixture rig = new KeeperFixture();
  private final MapChange ring = change("'map':'m','id':'c'," + RING);
  private final byte[] body = bare(ring);

  @Test
  void partsInAnyOrderAndRepeatedGiveOneChangeAndOneStatus() throws IOException {
    for (long seed = 0; seed < 30; seed++) {
      var random = new Random(seed);
      var own = new KeeperFixture();
      List<MapChange> parts = new ArrayList<>(List.of(cut(body, 4)));
      parts.add(parts.get(random.nextInt(4)));
      parts.add(parts.get(random.nextInt(4)));
      Collections.shuffle(parts, random);
      own.send(parts.toArray(MapChange[]::new));
      own.keeper().abandonUploads(600_000);

      assertThat(own.statuses).as("seed " + seed).singleElement().matches(MapStatus::getAccepted);
      long version = own.lastStatus().getVersion();
      assertThat(own.journal.get(0)).hasSize(6).contains(new MapChanged(version, ring));
      assertThat(own.storedKeys()).noneMatch(key -> key.matches("(part|upload)/.*"));
    }
  }

  @Test
  void takesTheWireFormatToo() throws IOException {
    byte[] current = ChangeCodec.CODEC.encode(ring);
    byte[] framed =
        ByteBuffer.allocate(5 + current.length).put((byte) 0).putInt(7).put(current).array();
    rig.send(cut(framed, 2));
    assertThat(rig.statuses).containsExactly(new MapStatus("m", "c", 2L, true, null, 0));
  }

  @Test
  void anIdMayBeUsedAgainEvenAfterAStrayRepeat() throws IOException {
    MapChange[] first = cut(body, 3);
    MapChange other = change("'map':'m','id':'c','define':{'grid':{'rows':['.9@9.']}}");
    rig.send(first);
    rig.send(first[2]);
    rig.send(cut(bare(other), 3));
    assertThat(rig.statuses).extracting(MapStatus::getAccepted).containsExactly(true, true);
    assertThat(rig.journal.get(0)).endsWith(new MapChanged(7L, other));
  }

  @Test
  void aChangeThatNeverCompletesIsRefusedAndForgotten() throws IOException {
    rig.send(cut(body, 3)[1]);
    assertThat(rig.keeper().nextUploadDeadline()).isEqualTo(600_000);
    rig.keeper().abandonUploads(600_000);
    assertOneRefusal("only 1 of its 3 parts came");
    assertThat(rig.storedKeys()).containsExactly("partitioning");
  }

  @Test
  void anOutageDoesNotCountAsAPauseBetweenParts() throws IOException {
    MapChange[] parts = cut(body, 2);
    rig.send(parts[0]);

    MapKeeper restarted = rig.keeper();
    restarted.onStart(3_600_000);
    restarted.abandonUploads(3_600_050);
    restarted.onChange(parts[1], 2, 3_600_100);

    assertThat(rig.statuses).containsExactly(new MapStatus("m", "c", 2L, true, null, 0));
  }

  @Test
  void tooManyUnfinishedChangesPushOutTheOldest() throws IOException {
    for (int upload = 0; upload <= 100; upload++) {
      MapChange part = cut(body, 2)[0];
      part.setId("c" + upload);
      rig.now++;
      rig.send(part);
    }
    assertOneRefusal("at once; the limit is 100 (--limit unfinished-changes)");
    assertThat(rig.lastStatus().getChange()).isEqualTo("c0");
  }

  @Test
  void partsThatInflatePastTheLimitAreRefused() throws IOException {
    rig.limits = rig.limits.with(Limit.CHANGE_BYTES, 1 << 20);
    rig.send(cut(new byte[5 << 20], 2));
    assertOneRefusal("inflate to too many bytes; the limit is 1048576 (--limit change-bytes)");
  }

  @Test
  void partsPastTheLimitAreRefusedOnceAndNotKept() throws IOException {
    rig.limits = rig.limits.with(Limit.UNFINISHED_BYTES, 10_000);
    byte[] noise = new byte[50_000];
    new Random(1).nextBytes(noise);
    rig.send(cut(noise, 20));
    assertOneRefusal("the limit is 10000 (--limit unfinished-bytes)");
    assertThat(rig.storedKeys()).containsExactly("partitioning");
  }

  @Test
  void namesWhatIsWrongWithParts() throws IOException {
    rig.send(part(0, 1, new byte[] {1, 2, 3}));
    assertOneRefusal("not whole gzip data");
    rig.statuses.clear();
    rig.send(cut(new byte[] {9, 9, 9}, 1));
    assertOneRefusal("do not hold a map change");
    rig.statuses.clear();
    rig.send(cut(bare(change("'map':'other'," + RING)), 1));
    assertOneRefusal("another map");
    rig.statuses.clear();
    rig.send(part(3, 3, body));
    assertOneRefusal("from 0 to 2");
    rig.statuses.clear();
    rig.send(part(0, Integer.MAX_VALUE, body));
    assertOneRefusal("the limit is 10000 (--limit parts)");
  }

  @Test
  void aLargeChangeReachesThePlannersInSlicesThatFit() throws IOException {
    var random = new Random(1);
    MapChange large = change("'map':'m'," + RING);
    large.getDefine().getGrid().setRows(Collections.nCopies(400, ".".repeat(400)));
    large.getDefine().getGrid().setFactors(random.doubles(160_000, 1, 9).boxed().toList());
    rig.send(large);

    List<MapChangeSlice> parts =
        rig.journal.get(1).stream().map(MapChangeSlice.class::cast).toList();
    assertThat(parts)
        .hasSize(2)
        .allMatch(slice -> slice.getPart().getBytes().remaining() <= 800_000);
    var store = new BufferedStore(new MemoryStore());
    var slices = new SliceBuffer(store, store.load());
    assertThat(slices.add(parts.get(0))).isEmpty();
    assertThat(slices.add(parts.get(1)).orElseThrow().whole()).isEqualTo(large);
  }

  @Test
  void plannersApplyALargeDefinitionAndLargeEditsFromSlices() {
    var run = new LocalRun(output -> {});
    MapChange map = change("'map':'m'," + RING + "," + JsonEvents.closure("spill", 0));
    map.getDefine().getGrid().setRows(Collections.nCopies(1000, ".".repeat(1000)));
    MapChange wall = change("'map':'m','edits':[{'op':'BLOCK','area':{}}]");
    wall.getEdits().get(0).getArea().setPlaces(Collections.nCopies(50_000, JsonEvents.at(5, 5)));
    run.accept(map);
    run.accept(wall);

    LiveMap live = run.planner().map("m");
    assertThat(live.named()).containsOnlyKeys("spill");
    assertThat(live.isWall(live.layout().locate(JsonEvents.at(5, 5)))).isTrue();
    assertThat(run.planner().describe("m").getDefine()).isEqualTo(map.getDefine());
  }

  private void assertOneRefusal(String reason) {
    assertThat(rig.statuses).hasSize(1);
    assertThat(rig.lastStatus().getAccepted()).isFalse();
    assertThat(rig.lastStatus().getMessage()).contains(reason);
  }

  private static MapChange[] cut(byte[] serialised, int count) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(serialised);
    }
    byte[] bytes = packed.toByteArray();
    var parts = new MapChange[count];
    Arrays.setAll(
        parts,
        i ->
            part(
                i,
                count,
                Arrays.copyOfRange(
                    bytes, bytes.length * i / count, bytes.length * (i + 1) / count)));
    return parts;
  }

  private static MapChange part(int index, int count, byte[] bytes) {
    var part = new Part(index, count, ByteBuffer.wrap(bytes));
    return MapChange.newBuilder().setMap("m").setId("c").setPart(part).build();
  }

  /** A body with no schema id has the fields of release 0.1.0, which still come first. */
  private static byte[] bare(MapChange change) {
    Schema first = StoredFormat.schema(StoredFormat.FIRST, change.getSchema().getFullName());
    var bytes = new ByteArrayOutputStream();
    try {
      new SpecificDatumWriter<MapChange>(first)
          .write(change, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
