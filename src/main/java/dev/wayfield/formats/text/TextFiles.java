package dev.wayfield.formats.text;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens every text that Wayfield reads: UTF-8 unless it says otherwise, gzipped or not. */
public final class TextFiles {
  private static final int BUFFER_BYTES = 1 << 16;

  private TextFiles() {}

  public static BufferedReader open(Path file) throws IOException {
    InputStream in = bytes(file);
    try {
      return decode(in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  public static BufferedReader open(InputStream in) throws IOException {
    return decode(unzipped(in));
  }

  /** The content of a file, unzipped if it is gzipped. */
  public static InputStream bytes(Path file) throws IOException {
    // Unlike a channel's stream, this one can also read a pipe.
    InputStream in = new FileInputStream(file.toFile());
    try {
      return unzipped(in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /**
   * XmlStreamReader decodes any text, not only XML. It obeys a byte-order mark or an XML prolog.
   */
  private static BufferedReader decode(InputStream in) throws IOException {
    return new BufferedReader(XmlStreamReader.builder().setInputStream(in).setLenient(false).get());
  }

  private static InputStream unzipped(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, BUFFER_BYTES);
    in.mark(2);
    boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    return gzipped ? new BufferedInputStream(new GZIPInputStream(in, BUFFER_BYTES)) : in;
  }
}
