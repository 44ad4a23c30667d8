package dev.wayfield.formats.grid;

import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.TextFiles;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** An image as shades of grey and opacities, each from 0 to {@link #FULL}, row 0 at the top. */
final class GreyImage {
  static final int FULL = 255;

  final int width;
  final int height;
  private final byte[] greys;
  private final byte[] transparencies;

  GreyImage(MapSource source, long width, long height) {
    FileLimits.checkGrid(source, MapFormatException.NO_LINE, width, height);
    this.width = (int) width;
    this.height = (int) height;
    this.greys = new byte[this.width * this.height];
    this.transparencies = new byte[greys.length];
  }

  /** Reads a PGM file, or whatever the JDK can: PNG, BMP, GIF, JPEG and TIFF. */
  static GreyImage read(MapSource source) {
    try (InputStream in = TextFiles.bytes(source.file())) {
      in.mark(1);
      boolean netpbm = in.read() == 'P';
      in.reset();
      return netpbm ? NetpbmReader.read(source, in) : decode(source, in);
    } catch (IOException e) {
      throw MapFormatException.unreadable(source.file(), e);
    }
  }

  int grey(int x, int y) {
    return Byte.toUnsignedInt(greys[y * width + x]);
  }

  int opacity(int x, int y) {
    return FULL - Byte.toUnsignedInt(transparencies[y * width + x]);
  }

  void set(int x, int y, int grey, int opacity) {
    greys[y * width + x] = (byte) grey;
    transparencies[y * width + x] = (byte) (FULL - opacity);
  }

  /** Scales a sample from 0 to {@code maxValue} to the range of a byte. */
  static int scaled(double sample, double maxValue) {
    return (int) Math.round(sample * FULL / maxValue);
  }

  private static GreyImage decode(MapSource source, InputStream in) throws IOException {
    try (ImageInputStream stream = new MemoryCacheImageInputStream(in)) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        throw source.error("this is not an image", "save it as PNG or PGM");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(stream, true, true);
        GreyImage pixels = new GreyImage(source, reader.getWidth(0), reader.getHeight(0));
        pixels.copy(reader.read(0));
        return pixels;
      } finally {
        reader.dispose();
      }
    } catch (IIOException | EOFException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw source.error("the image is cut short or damaged", "save it again as PNG");
    }
  }

  private void copy(BufferedImage image) {
    ColorModel model = image.getColorModel();
    // getRGB would put a grey image through a gamma curve, and move it across ROS's thresholds.
    boolean grey = !(model instanceof IndexColorModel) && model.getNumColorComponents() == 1;
    double maxValue = Math.pow(2, model.getComponentSize(0)) - 1;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (grey) {
          int alpha =
              model.hasAlpha() ? scaled(image.getRaster().getSample(x, y, 1), maxValue) : FULL;
          set(x, y, scaled(image.getRaster().getSample(x, y, 0), maxValue), alpha);
        } else {
          int argb = image.getRGB(x, y);
          int sum = (argb >> 16 & FULL) + (argb >> 8 & FULL) + (argb & FULL);
          set(x, y, scaled(sum, 3 * FULL), argb >>> 24);
        }
      }
    }
  }
}
