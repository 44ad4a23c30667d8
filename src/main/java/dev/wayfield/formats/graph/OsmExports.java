package dev.wayfield.formats.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Undoes what tools do to OpenStreetMap's ways when they write them as GeoJSON. */
final class OsmExports {
  /** GDAL keeps most tags in one of the first two, and osmtogeojson may keep all in the third. */
  static final List<String> TAG_BUNDLES = List.of("other_tags", "all_tags", "tags");

  private static final Pattern HSTORE_PAIR =
      Pattern.compile("\"([^\"]++)\"=>\"((?:[^\"\\\\]++|\\\\.){0,255}+)\"");

  private static final List<String> OTHER_FEATURES =
      List.of(
          "waterway",
          "railway",
          "aerialway",
          "barrier",
          "power",
          "natural",
          "boundary",
          "building",
          "man_made");

  private OsmExports() {}

  /**
   * Makes properties of the lines' bundled tags, and drops the rivers, fences and the like. A file
   * with no roads keeps those, since it is then a network of them.
   */
  static List<GeoJsonFeature> roadsAmong(MapSource source, List<GeoJsonFeature> lines) {
    lines.forEach(line -> unbundle(line.properties()));
    if (lines.stream().noneMatch(line -> has(line, "highway"))) {
      return lines;
    }
    source.note(
        "OpenStreetMap's rules for each traveller are not applied; read the extract for those");
    List<GeoJsonFeature> roads = new ArrayList<>();
    for (GeoJsonFeature line : lines) {
      if (has(line, "highway") || OTHER_FEATURES.stream().noneMatch(key -> has(line, key))) {
        roads.add(line);
      } else {
        source.ignore("lines that are no roads, such as rivers, rails and fences");
      }
    }
    return roads;
  }

  private static boolean has(GeoJsonFeature line, String key) {
    DocumentNode value = line.properties().get(key);
    return value.node().isArray() || (value.exists() && !value.is(""));
  }

  private static void unbundle(DocumentNode properties) {
    if (!(properties.node() instanceof ObjectNode all)) {
      return;
    }
    for (String name : TAG_BUNDLES) {
      JsonNode bundle = properties.get(name).node();
      bundle.properties().forEach(tag -> all.putIfAbsent(tag.getKey(), tag.getValue()));
      HSTORE_PAIR
          .matcher(bundle.asText())
          .results()
          .forEach(tag -> all.putIfAbsent(tag.group(1), all.textNode(tag.group(2))));
    }
  }
}
