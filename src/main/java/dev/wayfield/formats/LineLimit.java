package dev.wayfield.formats;

import dev.wayfield.events.internal.Words;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Rejects a line that is too long, before a line reader has filled the heap with it. */
final class LineLimit extends FilterReader {
  private final Source source;
  private int charsInLine;

  LineLimit(Source source, Reader text) {
    super(text);
    this.source = source;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      charsInLine = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : charsInLine + 1;
    }
    if (charsInLine > Limits.LINE_CHARS) {
      String cause = "a line is over the limit of " + Words.grouped(Limits.LINE_CHARS);
      throw source.error(cause + " characters", "check that this is a map");
    }
    return count;
  }
}
