package dev.wayfield.cli.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/**
 * A command's standard streams. Text is UTF-8 whatever the locale. A failed write to stdout ends
 * the command, whereas {@code System.out} would ignore it.
 *
 * @param bytesOut stdout with no buffer, for writers that bring their own
 */
public record Console(
    InputStream in,
    OutputStream bytesOut,
    PrintWriter out,
    PrintWriter err,
    boolean outIsTerminal,
    boolean errIsTerminal) {

  public static Console system() {
    return of(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        System.err,
        isTerminal("out"),
        isTerminal("err"));
  }

  public static Console of(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    var throwing = new ThrowingOutputStream(out);
    return new Console(
        in,
        throwing,
        new PrintWriter(throwing, true, UTF_8),
        new PrintWriter(err, true, UTF_8),
        outIsTerminal,
        errIsTerminal);
  }

  /**
   * Java cannot tell whether a single stream is a terminal, so the launcher passes that as a
   * property.
   */
  private static boolean isTerminal(String stream) {
    return Boolean.getBoolean("wayfield.terminal." + stream);
  }

  /** The reader of stdout has closed the pipe, as {@code head} does. This is not an error. */
  static final class BrokenPipeException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final class ThrowingOutputStream extends OutputStream {
    private final OutputStream out;

    ThrowingOutputStream(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        // Java has no type for EPIPE.
        if ("Broken pipe".equals(e.getMessage())) {
          throw new BrokenPipeException();
        }
        throw new CommandException(
            ExitStatus.BAD_INPUT, "cannot write the output: " + e.getMessage(), e);
      }
    }
  }
}
