package dev.wayfield.formats.source;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.MapException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.apache.commons.io.input.XmlStreamReaderException;

/** A file that cannot be used. The message reads {@code file:line: cause; remedy}. */
public final class MapFormatException extends RuntimeException {
  /** The line number of an error that concerns the whole file. */
  public static final long NO_LINE = 0;

  private static final long serialVersionUID = 1;

  public MapFormatException(Path file, long line, String cause, String remedy) {
    // A library's cause can quote the file, control characters and all.
    super(
        Descriptions.text(
            file + (line > NO_LINE ? ":" + line : "") + ": " + cause + "; " + remedy));
  }

  /** Puts a failure to open or read a file in the user's terms. */
  public static MapFormatException unreadable(Path file, IOException failure) {
    MapFormatException explained = explain(file, failure);
    explained.initCause(failure);
    return explained;
  }

  /** Adds the file's name to an error from building the map's layout. */
  public static MapFormatException refused(Path file, MapException refusal) {
    String[] parts = String.valueOf(refusal.getMessage()).split("; ", 2);
    return new MapFormatException(
        file, NO_LINE, parts[0], parts.length > 1 ? parts[1] : "fix the map");
  }

  private static MapFormatException explain(Path file, IOException failure) {
    if (!Files.exists(file)) {
      return new MapFormatException(file, NO_LINE, "no such file", "check the path");
    }
    if (Files.isDirectory(file)) {
      return new MapFormatException(file, NO_LINE, "this is a folder", "name a file in it");
    }
    if (failure instanceof XmlStreamReaderException mismatch) {
      String cause = "the text is not in " + mismatch.getXmlEncoding() + ", which it declares";
      return new MapFormatException(file, 1, cause, "save it in that encoding");
    }
    if (failure instanceof EOFException || failure instanceof ZipException) {
      String cause = "the file is cut short or damaged";
      return new MapFormatException(file, NO_LINE, cause, "copy or download it again");
    }
    String cause = "cannot be read (" + failure.getMessage() + ")";
    return new MapFormatException(file, NO_LINE, cause, "check the file and its permissions");
  }
}
