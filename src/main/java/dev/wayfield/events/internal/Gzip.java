package dev.wayfield.events.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression of large records, in parts and in stores. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The fastest level, because a large map is compressed while a transaction is open. */
  private static final class Fastest extends GZIPOutputStream {
    Fastest(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  private Gzip() {}

  public static byte[] pack(byte[] bytes) {
    var packed = new ByteArrayOutputStream();
    try (var out = new Fastest(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** Only for trusted data, since it does not limit the size. */
  public static byte[] unpack(byte[] packed) {
    try (InputStream in = open(packed)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Unpacks untrusted data, or returns empty if the result is over {@code maxBytes}. It measures
   * first, so a gzip bomb takes no memory.
   *
   * @throws IOException if it is not whole gzip data
   */
  public static Optional<byte[]> unpack(byte[] packed, int maxBytes) throws IOException {
    long size = 0;
    try (InputStream in = open(packed)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int read = 0; read >= 0 && size <= maxBytes; read = in.read(buffer)) {
        size += read;
      }
    }
    if (size > maxBytes) {
      return Optional.empty();
    }
    try (InputStream in = open(packed)) {
      byte[] bytes = new byte[(int) size];
      in.readNBytes(bytes, 0, bytes.length);
      return Optional.of(bytes);
    }
  }

  private static InputStream open(byte[] packed) throws IOException {
    return new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES);
  }
}
