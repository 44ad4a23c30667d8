package dev.wayfield.formats.osm;

import com.google.protobuf.InvalidProtocolBufferException;
import crosby.binary.Fileformat.Blob;
import crosby.binary.Fileformat.BlobHeader;
import crosby.binary.Osmformat;
import crosby.binary.Osmformat.DenseNodes;
import crosby.binary.Osmformat.HeaderBlock;
import crosby.binary.Osmformat.PrimitiveBlock;
import crosby.binary.Osmformat.PrimitiveGroup;
import crosby.binary.Osmformat.Relation.MemberType;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.TextFiles;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;

/**
 * The PBF encoding of OpenStreetMap extracts. This class splits the blocks itself, because the
 * library's reader does not notice a truncated file.
 */
public final class OsmPbfParser {
  // The format's own limits.
  private static final int MAX_HEADER_BYTES = 64 << 10;
  private static final int MAX_BLOCK_BYTES = 32 << 20;

  private static final double NANODEGREES = 1e9;
  private static final Set<String> FEATURES =
      Set.of("OsmSchema-V0.6", "DenseNodes", "LocationsOnWays");

  private final PrimitiveBlock block;
  private final OsmReader.Visitor visitor;

  private OsmPbfParser(PrimitiveBlock block, OsmReader.Visitor visitor) {
    this.block = block;
    this.visitor = visitor;
  }

  public static void scan(MapSource source, OsmReader.Visitor visitor) throws IOException {
    int number = 1;
    try (DataInputStream in = new DataInputStream(TextFiles.bytes(source.file()))) {
      for (; hasMore(in); number++) {
        BlobHeader header =
            BlobHeader.parseFrom(readBytes(source, in, in.readInt(), MAX_HEADER_BYTES));
        Blob blob = Blob.parseFrom(readBytes(source, in, header.getDatasize(), MAX_BLOCK_BYTES));
        if (header.getType().equals("OSMHeader")) {
          checkFeatures(source, HeaderBlock.parseFrom(decompress(source, blob)));
        } else if (header.getType().equals("OSMData")) {
          PrimitiveBlock block = PrimitiveBlock.parseFrom(decompress(source, blob));
          block.getPrimitivegroupList().forEach(new OsmPbfParser(block, visitor)::visit);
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

  private static byte[] readBytes(MapSource source, InputStream in, int size, int limit)
      throws IOException {
    if (size < 0 || size > limit) {
      throw source.error("a block claims " + size + " bytes, which PBF forbids", "get it again");
    }
    return IOUtils.readFully(in, size);
  }

  private static byte[] decompress(MapSource source, Blob blob) throws IOException {
    if (blob.hasRaw()) {
      return blob.getRaw().toByteArray();
    }
    if (!blob.hasZlibData()) {
      throw source.error("the blocks are not compressed with zlib", "convert it with osmium cat");
    }
    try (InputStream in = new InflaterInputStream(blob.getZlibData().newInput())) {
      return readBytes(source, in, blob.getRawSize(), MAX_BLOCK_BYTES);
    }
  }

  private static void checkFeatures(MapSource source, HeaderBlock header) {
    for (String feature : header.getRequiredFeaturesList()) {
      if (!FEATURES.contains(feature)) {
        throw source.error("the file needs " + MapSource.quote(feature), "use a plain extract");
      }
    }
  }

  private void visit(PrimitiveGroup group) {
    for (Osmformat.Node node : group.getNodesList()) {
      if (visitor.wants(node.getId())) {
        visitNode(
            node.getId(),
            node.getLon(),
            node.getLat(),
            tags(node.getKeysList(), node.getValsList()));
      }
    }
    visitDense(group.getDense());
    group.getWaysList().forEach(this::visitWay);
    group.getRelationsList().forEach(this::visitRelation);
  }

  /**
   * Dense nodes are delta-coded: each value is the difference from the previous one. Their keys and
   * values are in one list, with a 0 after each node's.
   */
  private void visitDense(DenseNodes nodes) {
    long id = 0;
    long longitude = 0;
    long latitude = 0;
    for (int i = 0, at = 0; i < nodes.getIdCount(); i++, at++) {
      id += nodes.getId(i);
      longitude += nodes.getLon(i);
      latitude += nodes.getLat(i);
      Map<String, String> tags = visitor.wants(id) ? new HashMap<>() : null;
      for (; at < nodes.getKeysValsCount() && nodes.getKeysVals(at) != 0; at += 2) {
        if (tags != null) {
          tags.put(string(nodes.getKeysVals(at)), string(nodes.getKeysVals(at + 1)));
        }
      }
      if (tags != null) {
        visitNode(id, longitude, latitude, tags);
      }
    }
  }

  /** A way may hold the positions of its nodes, with a latitude off the Earth for a missing one. */
  private void visitWay(Osmformat.Way way) {
    long[] nodes = new long[way.getRefsCount()];
    long longitude = 0;
    long latitude = 0;
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = (i == 0 ? 0 : nodes[i - 1]) + way.getRefs(i);
      if (way.getLatCount() > 0) {
        longitude += way.getLon(i);
        latitude += way.getLat(i);
        if (visitor.wants(nodes[i]) && Math.abs(degrees(block.getLatOffset(), latitude)) <= 90) {
          visitNode(nodes[i], longitude, latitude, Map.of());
        }
      }
    }
    visitor.way(way.getId(), LongList.of(nodes), tags(way.getKeysList(), way.getValsList()));
  }

  private void visitRelation(Osmformat.Relation relation) {
    List<OsmReader.Member> members = new ArrayList<>();
    long id = 0;
    for (int i = 0; i < relation.getMemidsCount(); i++) {
      id += relation.getMemids(i);
      MemberType type = relation.getTypes(i);
      if (type != MemberType.RELATION) {
        members.add(
            new OsmReader.Member(string(relation.getRolesSid(i)), type == MemberType.WAY, id));
      }
    }
    visitor.relation(members, tags(relation.getKeysList(), relation.getValsList()));
  }

  private void visitNode(long id, long longitude, long latitude, Map<String, String> tags) {
    visitor.node(
        id,
        degrees(block.getLonOffset(), longitude),
        degrees(block.getLatOffset(), latitude),
        tags);
  }

  /** A single division gives exactly the double that the XML encoding gives. */
  private double degrees(long offset, long units) {
    return (offset + block.getGranularity() * units) / NANODEGREES;
  }

  private Map<String, String> tags(List<Integer> keys, List<Integer> values) {
    Map<String, String> tags = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      tags.put(string(keys.get(i)), string(values.get(i)));
    }
    return tags;
  }

  private String string(int index) {
    return block.getStringtable().getS(index).toStringUtf8().strip().toLowerCase(Locale.ROOT);
  }
}
