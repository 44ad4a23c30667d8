package dev.wayfield.formats.site;

import dev.wayfield.formats.text.DocumentNode;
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
  static List<LifTraveller> allIn(Stream<DocumentNode> properties) {
    SortedMap<String, LifTraveller> byName = new TreeMap<>();
    Consumer<LifTraveller> add = traveller -> byName.put(traveller.name(), traveller);
    properties.forEach(
        vehicle -> {
          String type = typeOf(vehicle);
          add.accept(new LifTraveller(type, null));
          DocumentNode restriction = vehicle.get("loadRestriction");
          if (restriction.exists()) {
            add.accept(new LifTraveller(type, OTHER_LOAD));
            loadSets(restriction).forEach(set -> add.accept(new LifTraveller(type, set)));
          }
        });
    return List.copyOf(byName.values());
  }

  static String typeOf(DocumentNode vehicle) {
    return vehicle.get("vehicleTypeId").text();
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

  /** Whether these properties of a node or an edge are for its type, and allow its load. */
  boolean isAdmittedBy(DocumentNode vehicle) {
    if (!typeOf(vehicle).equals(type)) {
      return false;
    }
    DocumentNode restriction = vehicle.get("loadRestriction");
    if (load == null) {
      return restriction.get("unloaded").flag(true);
    }
    List<String> sets = loadSets(restriction);
    return restriction.get("loaded").flag(true) && (sets.isEmpty() || sets.contains(load));
  }

  private static List<String> loadSets(DocumentNode restriction) {
    return restriction.get("loadSetNames").items().stream().map(DocumentNode::text).toList();
  }
}
