package dev.wayfield.formats.tiled;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.lang3.StringUtils;

/** Decodes the tiles of a Tiled layer, or of one of its chunks. */
final class TileData {

  private TileData() {}

  /** The global tile ids with their flip bits, row by row. */
  static int[] gids(DocumentNode layer, DocumentNode data, int count) {
    if (data.node().isArray()) {
      List<DocumentNode> items = data.items();
      checkCount(data, items.size(), count);
      return items.stream().mapToInt(item -> (int) item.whole()).toArray();
    }
    return layer.get("encoding").is("base64")
        ? fromBase64(layer.get("compression"), data, count)
        : fromCsv(data, count);
  }

  private static int[] fromCsv(DocumentNode data, int count) {
    StringTokenizer words = new StringTokenizer(data.node().asText(), ", \t\r\n");
    checkCount(data, words.countTokens(), count);
    int[] gids = new int[count];
    for (int i = 0; i < count; i++) {
      String word = words.nextToken();
      try {
        gids[i] = Integer.parseUnsignedInt(word);
      } catch (NumberFormatException e) {
        throw data.error(
            "holds " + MapSource.quote(word) + " as tile " + i, "it must be a tile's id");
      }
    }
    return gids;
  }

  private static int[] fromBase64(DocumentNode compression, DocumentNode data, int count) {
    try (InputStream in =
        decompress(compression, StringUtils.deleteWhitespace(data.node().asText()))) {
      // Reads no more than the layer's size, however far the data would inflate.
      byte[] bytes = in.readNBytes(count * Integer.BYTES);
      if (in.read() >= 0) {
        throw data.error("has more than the " + count + " tiles of its layer", "fix the size");
      }
      checkCount(data, bytes.length / Integer.BYTES, count);
      int[] gids = new int[count];
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(gids);
      return gids;
    } catch (IOException | IllegalArgumentException e) {
      throw data.error("is damaged (" + e.getMessage() + ")", "save the map again from Tiled");
    }
  }

  private static InputStream decompress(DocumentNode compression, String base64)
      throws IOException {
    InputStream in = new ByteArrayInputStream(Base64.getDecoder().decode(base64));
    CompressorStreamFactory codecs = CompressorStreamFactory.getSingleton();
    return switch (compression.text("").toLowerCase(Locale.ROOT)) {
      case "" -> in;
      case "zlib" -> codecs.createCompressorInputStream(CompressorStreamFactory.DEFLATE, in);
      case "gzip" -> codecs.createCompressorInputStream(CompressorStreamFactory.GZIP, in);
      case "zstd" -> codecs.createCompressorInputStream(CompressorStreamFactory.ZSTANDARD, in);
      default ->
          throw compression.error(
              "is " + MapSource.quote(compression.text()), "use zlib, gzip or zstd");
    };
  }

  private static void checkCount(DocumentNode data, int found, int count) {
    if (found != count) {
      throw data.error("has " + found + " tiles, but its size says " + count, "fix data or size");
    }
  }
}
