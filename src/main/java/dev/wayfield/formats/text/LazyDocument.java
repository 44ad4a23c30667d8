package dev.wayfield.formats.text;

import dev.wayfield.formats.source.MapSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses a file on first use, so that detecting its format and reading it share one parse. */
public final class LazyDocument {
  private final MapSource source;
  private @Nullable DocumentNode root;

  public LazyDocument(MapSource source) {
    this.source = source;
  }

  public DocumentNode root() throws IOException {
    if (root == null) {
      root = DocumentParser.parse(source);
    }
    return root;
  }
}
