package dev.wayfield.formats.site;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A LIF vehicle type with a load or none. Each becomes a profile.
 *
 * @param load null for none, the name of a load set, or {@link #OTHER_LOAD}
 */
record LifTraveller(String type, @Nullable String load) {
  /** A load of no set that the file names. */
  private static final String OTHER_LOAD = "loaded";

  /** The travellers of all types in these properties of nodes and edges, by name. */
  static List<LifTraveller> allIn(Stream<LifProperties> properties, LifHeights heights) {
    SortedMap<String, LifTraveller> byName = new TreeMap<>();
    Consumer<LifTraveller> add = traveller -> byName.put(traveller.name(), traveller);
    for (LifProperties each : properties.toList()) {
      for (String type : each.types()) {
        add.accept(new LifTraveller(type, null));
        if (each.restrictsLoads() || heights.loadMatters(type)) {
          add.accept(new LifTraveller(type, OTHER_LOAD));
        }
        each.loadSets().forEach(set -> add.accept(new LifTraveller(type, set)));
      }
    }
    return List.copyOf(byName.values());
  }

  static List<String> names(Collection<LifTraveller> travellers) {
    return travellers.stream().map(LifTraveller::name).sorted().toList();
  }

  String name() {
    return load == null ? type : type + ":" + load;
  }

  boolean isEmpty() {
    return load == null;
  }
}
