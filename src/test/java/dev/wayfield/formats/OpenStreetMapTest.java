package dev.wayfield.formats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import crosby.binary.Osmformat;
import crosby.binary.file.BlockOutputStream;
import crosby.binary.file.FileBlock;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenStreetMapTest extends MapFileFixture {
  @Test
  void keepsTheWaysOfTheProfile() {
    MapFile car = sample("town.osm");
    assertThat(nodes(car)).containsExactly("1@7.42,43.73", "2@7.421,43.73");
    assertThat(edges(car)).containsExactly("2>1");
    assertThat(car.notes())
        .containsExactly(
            "ignored highways that are not for the profile car: 1",
            "ignored turn restrictions that do not always bind the profile car: 1",
            "ignored road segments with a node outside the extract: 1");
    assertThat(edges(sample("town.osm", new ReadOptions().profiles(List.of(Profile.FOOT)))))
        .containsExactly("1-2", "2-9000000003");
  }

  @Test
  void readsTheSameGraphFromPbf() throws IOException {
    MapFile map = MapFiles.read(write("f", pbf()));
    assertThat(map.format()).isEqualTo(MapFormat.OSM_PBF);
    assertThat(map.definition()).isEqualTo(sample("town.osm").definition());
  }

  @Test
  void refusesAPbfThatIsCutShortOrClaimsTooMuch() throws IOException {
    byte[] pbf = pbf();
    assertThat(refusal(write("f", Arrays.copyOf(pbf, pbf.length - 3)), new ReadOptions()))
        .contains("cut short");
    ByteBuffer.wrap(pbf).putInt(0, Integer.MAX_VALUE);
    assertThat(refusal(write("f", pbf), new ReadOptions())).contains("claims 2147483647 bytes");
  }

  @Test
  void readsPositionsThatAPbfStoresOnItsWays() throws IOException {
    // The third node is missing, which is written as the highest number.
    Osmformat.Way.Builder way =
        road()
            .addAllLat(List.of(437_300_000L, 0L, Integer.MAX_VALUE - 437_300_000L))
            .addAllLon(List.of(74_200_000L, 10_000L, Integer.MAX_VALUE - 74_210_000L));
    MapFile map = MapFiles.read(write("f", pbf(Osmformat.DenseNodes.newBuilder(), way)));
    assertThat(map.definition()).isEqualTo(sample("town.osm").definition());
  }

  @Test
  void refusesADownloadThatBrokeOff() {
    String remark = "<remark> runtime error: Query timed out in \"print\". </remark></osm>";
    assertThat(refusal(text("town.osm").replace("</osm>", remark)))
        .contains("the download broke off");
  }

  @Test
  void neverExpandsAnEntity() {
    Path other = write("other.txt", "residential");
    String doctype = "<!DOCTYPE osm [<!ENTITY kind SYSTEM '" + other.toUri() + "'>]>\n<osm ";
    assertThat(refusal(text("town.osm").replace("<osm ", doctype).replace("residential", "&kind;")))
        .startsWith("f: the file declares XML entities, which are off");
  }

  @Test
  void namesTheLineOfAFault() {
    String town = text("town.osm");
    assertThat(refusal(town.replace("43.731", "143.731")))
        .startsWith("f:5: lat of <node> is '143.731'");
    assertThat(refusal(town.replace("&amp;", "&"))).startsWith("f:6: not valid XML");
    assertThat(refusal(town.replace("</osm>", ""))).contains("not valid XML");
    assertThat(refusal(write("f", town.getBytes(UTF_16)), new ReadOptions()))
        .startsWith("f:1: the text is not in UTF-8, which it declares");
  }

  /** The road of town.osm, with delta-coded ids and positions in units of 100 nanodegrees. */
  static byte[] pbf() throws IOException {
    var nodes =
        Osmformat.DenseNodes.newBuilder()
            .addAllId(List.of(1L, 1L))
            .addAllLat(List.of(437_300_000L, 0L))
            .addAllLon(List.of(74_200_000L, 10_000L));
    return pbf(nodes, road());
  }

  private static Osmformat.Way.Builder road() {
    return Osmformat.Way.newBuilder()
        .setId(10)
        .addAllRefs(List.of(1L, 1L, 402L))
        .addAllKeys(List.of(1, 3))
        .addAllVals(List.of(2, 4));
  }

  private static byte[] pbf(Osmformat.DenseNodes.Builder nodes, Osmformat.Way.Builder way)
      throws IOException {
    var strings = Osmformat.StringTable.newBuilder();
    Stream.of("", "highway", "residential", "oneway", "-1")
        .map(ByteString::copyFromUtf8)
        .forEach(strings::addS);
    var block =
        Osmformat.PrimitiveBlock.newBuilder()
            .setStringtable(strings)
            .addPrimitivegroup(Osmformat.PrimitiveGroup.newBuilder().setDense(nodes))
            .addPrimitivegroup(Osmformat.PrimitiveGroup.newBuilder().addWays(way));
    var bytes = new ByteArrayOutputStream();
    try (var out = new BlockOutputStream(bytes)) {
      out.write(
          FileBlock.newInstance(
              "OSMHeader", Osmformat.HeaderBlock.getDefaultInstance().toByteString(), null));
      out.write(FileBlock.newInstance("OSMData", block.build().toByteString(), null));
    }
    return bytes.toByteArray();
  }

  @Test
  void aDownloadFromOverpassIsToldWhatItMayLack() {
    String download =
        text("town.osm").replaceFirst("<osm[^>]*>", "<osm generator='Overpass API 0.7'>");

    assertThat(read(download).notes()).anyMatch(note -> note.contains("the nodes' tags"));
    assertThat(sample("town.osm").notes()).noneMatch(note -> note.contains("Overpass"));
  }

  @Test
  void tagsThatCouldLimitTravelButAreNotAppliedAreCounted() {
    MapFile map =
        read(
            """
            <osm><node id="1" lat="0" lon="0"><tag k="access:conditional" v="no @ (Su)"/></node>
            <node id="2" lat="0" lon="0.001"/>
            <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="road"/>
            <tag k="oneway" v="yes;no"/><tag k="maxweight:conditional" v="1 @ wet"/></way></osm>""");

    assertThat(map.notes())
        .containsExactly(
            "ignored conditional tags and opening hours, on ways: 1",
            "ignored values of oneway that name no direction: 1",
            "ignored conditional tags and opening hours, on barriers: 1");
  }
}
