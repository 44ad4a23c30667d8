package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.formats.source.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiledTest extends MapFileFixture {
  /** The second rock overrides its class, and the wall has only the name of one. */
  static final String WITH_CLASSES =
      small(
          """
      <tileset firstgid='1'><tile id='0' type='Rock'/><tile id='1' class='Mud'/></tileset>
      <layer width='3' height='3'><data encoding='csv'>1,2,0,0,0,0,0,0,0</data></layer>
      <objectgroup>
        <object type='Rock' x='0' y='10' width='10' height='10'/>
        <object type='Rock' x='10' y='10' width='10' height='10'><properties>
          <property name='body' type='class' propertytype='Body'>
            <properties><property name='collides' value='false'/></properties>
          </property>
        </properties></object>
        <object type='Chest' x='0' y='20' width='10' height='10'/>
        <object type='wall' x='20' y='20' width='10' height='10'/>
      </objectgroup>""");

  @ParameterizedTest
  @ValueSource(strings = {"level.tmx", "level.json"})
  void findsWallsInTilePropertiesShapesLayersAndObjects(String name) {
    assertThat(rows(sample(name))).containsExactly(".@..", "...@", "@@..");
  }

  @Test
  void takesTheWallLayerThatIsNamed() {
    assertThat(rows(sample("level.json", new ReadOptions().wallLayer("ground"))))
        .containsOnly("@@@@");
    assertThat(refusal(write("f", text("level.json")), new ReadOptions().wallLayer("Roof")))
        .isEqualTo("f: there is no layer 'Roof'; choose from ['Ground', 'Walls']");
  }

  @ParameterizedTest
  @CsvSource({"'',", "zlib,deflate", "gzip,gz", "zstd,zstd"})
  void decodesBase64(String compression, String codec) throws IOException {
    byte[] tiles =
        ByteBuffer.allocate(12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(0)
            .putInt(0x80000007)
            .putInt(0x80000000)
            .array();
    var packed = new ByteArrayOutputStream();
    try (OutputStream out =
        codec == null
            ? packed
            : new CompressorStreamFactory().createCompressorOutputStream(codec, packed)) {
      out.write(tiles);
    }
    String data =
        "<data encoding='base64' compression='%s'>\n  %s\n</data>"
            .formatted(compression, Base64.getEncoder().encodeToString(packed.toByteArray()));
    assertThat(rows(read(walls(3, data)))).containsExactly(".@.");
    assertThat(refusal(walls(2, data))).contains("has more than the 2 tiles of its layer");
  }

  @Test
  void readsTileElementsAndDoesNotLoadTheDtd() {
    String map = walls(3, "<data><tile/><tile gid='4'/><tile gid='0'/></data>");
    assertThat(rows(read("<!DOCTYPE map SYSTEM 'absent.dtd'>" + map))).containsExactly(".@.");
  }

  @Test
  void placesTheChunksOfAnInfiniteMap() {
    String chunks =
        "<data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>1,0</chunk><chunk x='0' y='1' width='2' height='1'>0,1</chunk></data>";
    MapFile map = read(walls(1, chunks).replace("<map ", "<map infinite='1' "));
    assertThat(rows(map)).containsExactly("@...", "...@");
    assertThat(map.notes()).containsExactly("cell 0,0 is Tiled's tile -2,0");
  }

  @Test
  void readsAnExternalTilesetAndRefusesToGuessAtAMissingOne() {
    String map =
        "<map width='2' height='1'><tileset firstgid='5' source='t.tsx'/><layer width='2' height='1'><data encoding='csv'>5,6</data></layer></map>";
    assertThat(refusal(map)).contains("'t.tsx', which is missing");
    assertThat(
            read(
                    map.replace("<layer ", "<layer name='Rocks' "),
                    new ReadOptions().wallLayer("Rocks"))
                .notes())
        .anyMatch(note -> note.contains("'t.tsx' is missing"));
    write(
        "t.tsx",
        "<tileset><tile id='1'><properties><property name='collides' value='true'/></properties></tile></tileset>");
    assertThat(rows(read(map))).containsExactly(".@");
  }

  @Test
  void marksTheCellsThatTurnedAndPolygonalObjectsOverlap() {
    String map =
        """
        <map width='3' height='3' tilewidth='10' tileheight='10'><objectgroup name='walls'>
          <object x='0' y='0'><polygon points='0,0 20,0 0,20'/></object>
          <object x='30' y='10' width='20' height='10' rotation='90'/>
        </objectgroup></map>""";
    assertThat(rows(read(map))).containsExactly("@@.", "@.@", "..@");
  }

  @Test
  void refusesWhatItCannotRepresent() {
    String map = text("level.tmx");
    assertThat(refusal(map.replace("orthogonal", "hexagonal")))
        .startsWith("f: orientation is 'hexagonal'");
    assertThat(refusal(map.replace("1,1,1,3,", "1,1,3,")))
        .startsWith("f:15: layers[0].data has 11 tiles, but its size says 12");
    assertThat(refusal(map.replace("width=\"4\"", "width=\"2000000000\"")))
        .contains("over the limit");
  }

  private static String walls(int width, String data) {
    return "<map width='%d' height='1'><layer name='walls' width='%d' height='1'>%s</layer></map>"
        .formatted(width, width, data);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      <object x='15' y='0'><polyline points='0,0 0,20'/></object>       | .@./.@./...
      <object x='10' y='0'><polyline points='0,0 0,20'/></object>       | .@./.@./...
      <object x='20' y='0'><polyline points='0,0 0,20 -20,20'/></object> | ..@/..@/@@.
      <object x='25' y='5'><point/></object>                            | ..@/.../...
      <object x='0' y='15' width='30'/>                                 | .../@@@/...
      <object x='0' y='0' width='30' height='30'><text>Hi</text></object> | .../.../...
      """)
  void linesAndPointsOnAWallLayerBlockTheCellsThatTheyPass(String object, String rows) {
    assertThat(rows(read(small("<objectgroup name='walls'>" + object + "</objectgroup>"))))
        .containsExactly(rows.split("/"));
  }

  @ParameterizedTest
  @CsvSource({
    "unspecified,.@./.../...",
    "topleft,.../.@./...",
    "bottomright,@../.../...",
    "center,@@./@@./...",
    "top,.../@@./..."
  })
  void aTileObjectStandsOnItsTilesetsAnchor(String alignment, String rows) {
    String tileset =
        "<tileset firstgid='1' tilewidth='10' tileheight='10' objectalignment='%s'/>"
            .formatted(alignment);
    assertThat(
            rows(
                read(
                    small(
                        tileset
                            + "<objectgroup name='walls'><object gid='1' x='10' y='10'/></objectgroup>"))))
        .containsExactly(rows.split("/"));
  }

  @ParameterizedTest
  @CsvSource({"1,.../.../..@", "2147483649,.../.../@..", "1073741825,..@/.../..."})
  void onlyTheCollisionShapeOfALargeTileBlocks(long gid, String rows) {
    String tree =
        "<tileset firstgid='1' tilewidth='30' tileheight='30'><tile id='0'><objectgroup><object x='20' y='20' width='10' height='10'/></objectgroup></tile></tileset>";
    String asTile =
        "<layer width='3' height='3'><data encoding='csv'>0,0,0,0,0,0,%d,0,0</data></layer>"
            .formatted(gid);
    String asObject = "<objectgroup><object gid='%d' x='0' y='30'/></objectgroup>".formatted(gid);
    assertThat(rows(read(small(tree + asTile)))).containsExactly(rows.split("/"));
    assertThat(rows(read(small(tree + asObject)))).containsExactly(rows.split("/"));
  }

  @Test
  void offsetsAddUpAndAreMeasuredOnTheScreen() {
    String map =
        small(
            "<group offsety='10'><layer name='walls' offsetx='10' width='3' height='3'><data encoding='csv'>1,0,0,0,0,0,0,0,0</data></layer></group>");
    assertThat(rows(read(map))).containsExactly("...", ".@.", "...");
    // Down and to the right on the screen is along x.
    assertThat(rows(read(map.replace("<map ", "<map orientation='isometric' "))))
        .containsExactly("..@", "...", "...");
  }

  @Test
  void anIsometricTileObjectTakesTheCellUnderIt() {
    String map =
        "<map orientation='isometric' width='3' height='3' tilewidth='20' tileheight='10'><objectgroup name='walls'><object gid='1' x='30' y='20' width='20' height='50'/></objectgroup></map>";
    assertThat(rows(read(map))).containsExactly("...", "..@", "...");
  }

  @Test
  void aTemplateHasItsOwnTilesetAndTheObjectOverridesIt() {
    write(
        "t.tsx",
        "<tileset tilewidth='10' tileheight='10'><tile id='3'><properties><property name='solid' value='true'/></properties></tile></tileset>");
    write(
        "rock.tj",
        "{\"tileset\": {\"firstgid\": 1, \"source\": \"t.tsx\"}, \"object\": {\"gid\": 4, \"width\": 10, \"height\": 10}}");
    String map =
        small(
            "<objectgroup><object template='rock.tj' x='0' y='10'/><object template='rock.tj' x='10' y='30' width='20'/></objectgroup>");
    assertThat(rows(read(map))).containsExactly("@..", "...", ".@@");
    assertThat(refusal(map.replace("rock.tj", "gone.tx"))).startsWith("gone.tx: no such file");
  }

  @Test
  void theTopmostCostHolds() {
    String cost = "<properties><property name='cost' value='%s'/></properties>";
    String map =
        small(
            "<layer width='3' height='3'>"
                + cost.formatted(5)
                + "<data encoding='csv'>1,1,1,0,0,0,0,0,0</data></layer>"
                + "<objectgroup><object x='10' y='0' width='10' height='20'>"
                + cost.formatted(2)
                + "</object></objectgroup>");
    assertThat(rows(read(map))).containsExactly("525", ".2.", "...");
    assertThat(refusal(map.replace("value='5'", "value='-1'"))).contains("is the cost -1");
  }

  @Test
  void namedObjectsAreGoalsAndNamedWallsAreAreas() {
    MapFile map =
        read(
            small(
                """
        <objectgroup><object name='exit' x='5' y='5'><point/></object><object name='exit' x='25' y='5'><point/></object></objectgroup>
        <objectgroup name='walls'><object name='door' x='0' y='10' width='20' height='10'/></objectgroup>"""));
    assertThat(areas(map)).containsExactly("goal exit: 0,0 2,0", "door: 0,1 to 1,1");
  }

  @Test
  void classesGiveTheirPropertiesIfTheProjectIsThere() throws IOException {
    Files.createDirectory(folder.resolve("maps"));
    Path map = write("maps/level.tmx", WITH_CLASSES);
    assertThat(rows(MapFiles.read(map))).containsExactly("...", "...", "..@");
    assertThat(MapFiles.read(map).notes()).anyMatch(note -> note.contains("no .tiled-project"));
    write("game.tiled-project", text("game.tiled-project"));
    assertThat(rows(MapFiles.read(map))).containsExactly("@3.", "@..", "..@");
  }

  @Test
  void aPropertyThatMayMarkAWallIsUsedOrNoted() {
    String object =
        "<object x='%d' y='0' width='10' height='10'><properties><property name='%s' type='bool' value='true'/></properties></object>";
    MapFile map =
        read(
            small(
                "<objectgroup>"
                    + object.formatted(0, "isSolid")
                    + object.formatted(10, "lava")
                    + "</objectgroup>"));
    assertThat(rows(map)).startsWith("@..");
    assertThat(map.notes()).anyMatch(note -> note.startsWith("ignored the property 'lava'"));
  }

  private static String small(String content) {
    return "<map width='3' height='3' tilewidth='10' tileheight='10'>" + content + "</map>";
  }

  @Test
  void aLayerWhoseNameOnlyHintsAtWallsIsPointedOut() {
    MapFile map =
        read(
            """
            <map width="2" height="1" tilewidth="8" tileheight="8">
            <layer name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer>
            <layer name="Collision 2" width="2" height="1"><data encoding="csv">0,1</data></layer>
            </map>""");

    assertThat(map.notes()).singleElement().asString().contains("'Collision 2'", "--wall-layer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<group layers='x'><layer/></group>",
        "<tileset tiles='3'><tile/></tileset>",
        "<layer data='0'><data><tile/></data></layer>",
        "<layer><data>0</data><data><tile/></data></layer>",
        "<objectgroup><object polygon='x'><polygon points='0,0'/></object></objectgroup>"
      })
  void refusesAnElementThatClashesWithAValueOfItsParent(String layer) {
    assertThat(refusal("<map width='1' height='1'>" + layer + "</map>"))
        .startsWith("f:1: <")
        .contains("clashes with its parent's");
  }
}
