package dev.wayfield.formats;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses a file on first use, so that detecting its format and reading it share one parse. */
final class LazyDocument {
  private final Source source;
  private @Nullable Tree root;

  LazyDocument(Source source) {
    this.source = source;
  }

  Tree root() throws IOException {
    if (root == null) {
      root = Documents.parse(source);
    }
    return root;
  }
}
