package dev.wayfield.formats.text;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Rejects a line that is too long, before a line reader has filled the heap with it. */
final class LineLimitReader extends FilterReader {
  private final MapSource source;
  private int charsInLine;

  LineLimitReader(MapSource source, Reader text) {
    super(text);
    this.source = source;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      charsInLine = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : charsInLine + 1;
    }
    if (charsInLine > FileLimits.LINE_CHARS) {
      String cause = "a line is over the limit of " + Descriptions.grouped(FileLimits.LINE_CHARS);
      throw source.error(cause + " characters", "check that this is a map");
    }
    return count;
  }
}
