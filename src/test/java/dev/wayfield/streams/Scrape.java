package dev.wayfield.streams;

import java.util.Map;
import java.util.TreeMap;

/** The samples of a page of Prometheus' text, by their name and labels with ' for ". */
public final class Scrape {
  private Scrape() {}

  public static Map<String, Double> parse(String page) {
    Map<String, Double> samples = new TreeMap<>();
    for (String line : page.lines().filter(each -> !each.startsWith("#")).toList()) {
      int gap = line.lastIndexOf(' ');
      samples.put(line.substring(0, gap).replace('"', '\''), Double.valueOf(line.substring(gap)));
    }
    return samples;
  }
}
