package dev.wayfield.formats.grid;

import dev.wayfield.formats.source.MapSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads Netpbm images in grey (PGM) or colour (PPM), binary or plain. The JDK has no reader. */
final class NetpbmReader {
  private static final int MAX_SAMPLE = 65_535;

  private final MapSource source;
  private final InputStream in;

  private NetpbmReader(MapSource source, InputStream in) {
    this.source = source;
    this.in = in;
  }

  static GreyImage read(MapSource source, InputStream in) throws IOException {
    return new NetpbmReader(source, in).readImage();
  }

  private GreyImage readImage() throws IOException {
    String magic = "" + (char) nextByte() + (char) nextByte();
    if (!magic.matches("P[2356]")) {
      throw source.error("this is not a PGM or PPM image", "save it as PGM or PNG");
    }
    boolean plain = magic.matches("P[23]");
    int channels = magic.matches("P[36]") ? 3 : 1;
    GreyImage pixels = new GreyImage(source, nextNumber(), nextNumber());
    long maxValue = nextNumber();
    if (maxValue < 1 || maxValue > MAX_SAMPLE) {
      throw source.error("the maximum value is " + maxValue, "it must be 1 to " + MAX_SAMPLE);
    }
    for (int y = 0; y < pixels.height; y++) {
      for (int x = 0; x < pixels.width; x++) {
        long sum = 0;
        for (int channel = 0; channel < channels; channel++) {
          sum +=
              plain
                  ? nextNumber()
                  : maxValue > GreyImage.FULL ? nextByte() << 8 | nextByte() : nextByte();
        }
        if (sum > maxValue * channels) {
          throw source.error(
              "pixel " + x + "," + y + " is over the maximum value", "fix the header");
        }
        pixels.set(
            x, y, GreyImage.scaled((double) sum, (double) maxValue * channels), GreyImage.FULL);
      }
    }
    return pixels;
  }

  /** Also consumes the one byte after the number. Binary samples start right after it. */
  private long nextNumber() throws IOException {
    int next = nextByte();
    while (Character.isWhitespace(next) || next == '#') {
      next = next == '#' ? skipComment() : nextByte();
    }
    long number = 0;
    do {
      if (next < '0' || next > '9' || number > Long.MAX_VALUE / 100) {
        throw source.error("the image has text where a number belongs", "save it again");
      }
      number = number * 10 + next - '0';
      next = in.read();
    } while (next >= 0 && !Character.isWhitespace(next) && next != '#');
    if (next == '#') {
      skipComment();
    }
    return number;
  }

  private int skipComment() throws IOException {
    int next = nextByte();
    while (next != '\n' && next != '\r') {
      next = nextByte();
    }
    return next;
  }

  private int nextByte() throws IOException {
    int next = in.read();
    if (next < 0) {
      throw new EOFException();
    }
    return next;
  }
}
