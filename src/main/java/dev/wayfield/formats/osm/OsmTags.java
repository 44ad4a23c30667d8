package dev.wayfield.formats.osm;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The tags of an OpenStreetMap element, in lower case. A missing one has the empty value. */
record OsmTags(Map<String, String> all) {
  String get(String key) {
    return all.getOrDefault(key, "");
  }

  boolean has(String key) {
    return !get(key).isEmpty();
  }

  boolean is(String key, String value) {
    return get(key).equals(value);
  }

  /** The value of the first of these keys that has one. */
  String first(List<String> keys) {
    return keys.stream().filter(this::has).map(this::get).findFirst().orElse("");
  }

  /** The parts of a value such as {@code private;delivery}. */
  static List<String> list(String value) {
    return Arrays.stream(StringUtils.split(value, ';')).map(String::strip).toList();
  }

  static Set<String> words(String text) {
    return Set.of(StringUtils.split(text));
  }
}
