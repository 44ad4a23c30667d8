package dev.wayfield.formats.text;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens every text that Wayfield reads: UTF-8 unless it says otherwise, compressed or not. */
public final class TextFiles {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAGIC_BYTES = 10;
  private static final byte[] BZIP2_START = {'B', 'Z'};

  /** The block size, and the mark of the first block. */
  private static final Pattern BZIP2_REST = Pattern.compile("h[1-9]1AY&SY");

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

  /** The content of a file, unpacked if it is in gzip or bzip2. */
  public static InputStream bytes(Path file) throws IOException {
    // Unlike a channel's stream, a FileInputStream can also read a pipe. It cannot read in a jar.
    InputStream in =
        file.getFileSystem().equals(FileSystems.getDefault())
            ? new FileInputStream(file.toFile())
            : Files.newInputStream(file);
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
    in.mark(MAGIC_BYTES);
    byte[] magic = in.readNBytes(2);
    if (GzipCompressorInputStream.matches(magic, magic.length)) {
      in.reset();
      return new BufferedInputStream(new GZIPInputStream(in, BUFFER_BYTES));
    }
    // Reading no further unless it must keeps a pipe with a short first line from blocking.
    boolean bzipped =
        Arrays.equals(magic, BZIP2_START)
            && BZIP2_REST
                .matcher(new String(in.readNBytes(MAGIC_BYTES - 2), StandardCharsets.ISO_8859_1))
                .matches();
    in.reset();
    // Parallel compressors write several streams, one after the other.
    return bzipped ? new BufferedInputStream(new BZip2CompressorInputStream(in, true)) : in;
  }
}
