package dev.wayfield.formats;

import com.google.protobuf.InvalidProtocolBufferException;
import crosby.binary.Fileformat.Blob;
import crosby.binary.Fileformat.BlobHeader;
import crosby.binary.Osmformat;
import crosby.binary.Osmformat.DenseNodes;
import crosby.binary.Osmformat.HeaderBlock;
import crosby.binary.Osmformat.PrimitiveBlock;
import crosby.binary.Osmformat.PrimitiveGroup;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;

/**
 * The PBF encoding of OpenStreetMap extracts. The blocks are framed here, because the library's own
 * loop takes a file that was cut short for a whole one.
 */
final class OsmPbf {
  // The format's own limits.
  private static final int HEADER_BYTES = 64 << 10;
  private static final int BLOCK_BYTES = 32 << 20;

  private static final double NANODEGREES = 1e9;
  private static final Set<String> FEATURES = Set.of("OsmSchema-V0.6", "DenseNodes");

  private final PrimitiveBlock block;
  private final OsmReader.Visitor visitor;

  private OsmPbf(PrimitiveBlock block, OsmReader.Visitor visitor) {
    this.block = block;
    this.visitor = visitor;
  }

  static void scan(Source source, OsmReader.Visitor visitor) throws IOException {
    int number = 1;
    try (DataInputStream in = new DataInputStream(TextFiles.bytes(source.file()))) {
      for (; hasMore(in); number++) {
        BlobHeader header = BlobHeader.parseFrom(take(source, in, in.readInt(), HEADER_BYTES));
        Blob blob = Blob.parseFrom(take(source, in, header.getDatasize(), BLOCK_BYTES));
        if (header.getType().equals("OSMHeader")) {
          checkFeatures(source, HeaderBlock.parseFrom(unpack(source, blob)));
        } else if (header.getType().equals("OSMData")) {
          PrimitiveBlock block = PrimitiveBlock.parseFrom(unpack(source, blob));
          block.getPrimitivegroupList().forEach(new OsmPbf(block, visitor)::visit);
        }
      }
    } catch (InvalidProtocolBufferException | IndexOutOfBoundsException e) {
      throw source.error("block " + number + " is damaged", "download the extract again");
    }
  }

  private static boolean hasMore(InputStream in) throws IOException {
    in.mark(1);
    boolean more = in.read() >= 0;
    in.reset();
    return more;
  }

  private static byte[] take(Source source, InputStream in, int size, int limit)
      throws IOException {
    if (size < 0 || size > limit) {
      throw source.error("a block claims " + size + " bytes, which PBF forbids", "get it again");
    }
    byte[] bytes = new byte[size];
    IOUtils.readFully(in, bytes);
    return bytes;
  }

  private static byte[] unpack(Source source, Blob blob) throws IOException {
    if (blob.hasRaw()) {
      return blob.getRaw().toByteArray();
    }
    if (!blob.hasZlibData()) {
      throw source.error("the blocks are not compressed with zlib", "convert it with osmium cat");
    }
    try (InputStream in = new InflaterInputStream(blob.getZlibData().newInput())) {
      return take(source, in, blob.getRawSize(), BLOCK_BYTES);
    }
  }

  private static void checkFeatures(Source source, HeaderBlock header) {
    for (String feature : header.getRequiredFeaturesList()) {
      if (!FEATURES.contains(feature)) {
        throw source.error("the file needs " + Source.quote(feature), "use a plain extract");
      }
    }
  }

  private void visit(PrimitiveGroup group) {
    group.getNodesList().forEach(node -> visitNode(node.getId(), node.getLon(), node.getLat()));
    visitDense(group.getDense());
    for (Osmformat.Way way : group.getWaysList()) {
      long[] nodes = new long[way.getRefsCount()];
      for (int i = 0; i < nodes.length; i++) {
        nodes[i] = (i == 0 ? 0 : nodes[i - 1]) + way.getRefs(i);
      }
      visitor.way(way.getId(), LongList.of(nodes), tags(way.getKeysList(), way.getValsList()));
    }
    for (Osmformat.Relation relation : group.getRelationsList()) {
      visitor.relation(tags(relation.getKeysList(), relation.getValsList()));
    }
  }

  /** Each value is the difference from the one before. */
  private void visitDense(DenseNodes nodes) {
    long id = 0;
    long longitude = 0;
    long latitude = 0;
    for (int i = 0; i < nodes.getIdCount(); i++) {
      id += nodes.getId(i);
      longitude += nodes.getLon(i);
      latitude += nodes.getLat(i);
      visitNode(id, longitude, latitude);
    }
  }

  private void visitNode(long id, long longitude, long latitude) {
    // One division gives the very double that the same position has in XML.
    visitor.node(
        id,
        (block.getLonOffset() + block.getGranularity() * longitude) / NANODEGREES,
        (block.getLatOffset() + block.getGranularity() * latitude) / NANODEGREES);
  }

  private Map<String, String> tags(List<Integer> keys, List<Integer> values) {
    Map<String, String> tags = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      tags.put(string(keys.get(i)), string(values.get(i)));
    }
    return tags;
  }

  private String string(int index) {
    return block.getStringtable().getS(index).toStringUtf8();
  }
}
