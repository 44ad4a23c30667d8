package dev.wayfield.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Frame;
import dev.wayfield.formats.source.ReadOptions;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageGridsTest extends MapFileFixture {
  private static final int[] GREYS = {0, 254, 205, 254, 254, 254, 128, 0};

  @Test
  void readsARosMapIntoWorldUnits() {
    MapFile map = sample("lab.yaml");
    assertThat(rows(map)).containsExactly("@.@.", "..@@");
    assertThat(map.definition().getGrid().getFrame()).isEqualTo(new Frame(-1.5, 2.25, 0.05, 0.0));
    assertThat(map.notes()).containsExactly("unknown cells are walls, unless --unknown-open: 2");
    assertThat(rows(sample("lab.yaml", new ReadOptions().unknownOpen(true))))
        .containsExactly("@...", "...@");
  }

  @Test
  void followsNegateAndTheModes() {
    write("lab.pgm", text("lab.pgm"));
    String yaml = text("lab.yaml");
    assertThat(rows(read(yaml.replace("negate: 0", "negate: true"))))
        .containsExactly(".@@@", "@@@.");
    assertThat(rows(read(yaml + "mode: raw\n"))).containsExactly(".@@@", "@@@.");
    // Grey 128 is 0.498, which is 67% of the way from one threshold to the other.
    MapFile scaled = read(yaml + "mode: scale\n");
    assertThat(rows(scaled)).containsExactly("@...", "...@");
    assertThat(scaled.definition().getGrid().getFactors().get(6)).isEqualTo(7.7);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        BufferedImage.TYPE_BYTE_GRAY,
        BufferedImage.TYPE_USHORT_GRAY,
        BufferedImage.TYPE_INT_RGB
      })
  void readsThePngOfARosMapAsItsPgm(int type) throws IOException {
    var image = new BufferedImage(4, 2, type);
    for (int i = 0; i < GREYS.length; i++) {
      int sample = GREYS[i] * (type == BufferedImage.TYPE_USHORT_GRAY ? 257 : 1);
      image.getRaster().setPixel(i % 4, i / 4, new int[] {sample, sample, sample});
    }
    write("lab.png", png(image));
    assertThat(read(text("lab.yaml").replace("pgm", "png")).definition())
        .isEqualTo(sample("lab.yaml").definition());
  }

  @Test
  void takesOnlyOneByteOfWhiteSpaceAfterAPgmHeader() {
    Path file = write("f", "P5\n# made by hand\n3 1\n255\n\n \u00ff".getBytes(ISO_8859_1));
    assertThat(rows(MapFiles.read(file))).containsExactly("@@.");
  }

  @Test
  void readsDarkAndTransparentPixelsAsWalls() throws IOException {
    var image = new BufferedImage(4, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, 4, 1, new int[] {0xff000000, 0xffffffff, 0x00ffffff, 0xffffc0c0}, 0, 4);
    Path file = write("f", png(image));
    assertThat(rows(MapFiles.read(file))).containsExactly("@.@.");
    assertThat(rows(MapFiles.read(file, new ReadOptions().unknownOpen(true))))
        .containsExactly("@...");
  }

  @Test
  void refusesAHugeOrBrokenImageByItsHeader() throws IOException {
    byte[] png = png(new BufferedImage(40, 40, BufferedImage.TYPE_INT_RGB));
    assertThat(refusal(write("f", Arrays.copyOf(png, 45)), new ReadOptions()))
        .contains("cut short");
    ByteBuffer.wrap(png).putInt(16, 40_000).putInt(20, 40_000);
    assertThat(refusal(write("f", png), new ReadOptions())).contains("40000 x 40000 cells is over");
    assertThat(refusal("P5 99999999999 2 255 ")).contains("99999999999 x 2 cells is over");
    assertThat(refusal("P5 3 3 255 abc")).contains("cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      0.05    | 0        | f: resolution is not above 0
      0.05    | fine     | f: resolution is 'fine'; it must be a number
      0.0]    | north]   | f: origin[2] is 'north'
      -1.5    | -1,5     | f: origin has 4 values
      0.196   | 0.9      | f: free_thresh is above occupied_thresh
      0.65    | 65       | f: occupied_thresh is 65; it must be from 0 to 1
      lab.pgm | gone.pgm | gone.pgm: no such file
      negate  | origin   | f:4: not valid YAML: Duplicate field 'origin'
      """)
  void namesWhatIsWrongInTheYaml(String good, String bad, String message) {
    assertThat(refusal(text("lab.yaml").replace(good, bad))).startsWith(message);
  }

  private static byte[] png(BufferedImage image) throws IOException {
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }
}
