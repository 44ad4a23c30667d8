package dev.wayfield.formats.site;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a LIF node or edge says to some types of vehicle. Version 2 of the format renames most
 * fields, and this class alone knows both sets of names.
 */
record LifProperties(DocumentNode tree) {
  static List<LifProperties> ofNode(DocumentNode node) {
    return listedIn(node, "NodeProperties");
  }

  static List<LifProperties> ofEdge(DocumentNode edge) {
    return listedIn(edge, "EdgeProperties");
  }

  /** Version 2 names a type by its maker and series, which version 1 advises joining by a dot. */
  List<String> types() {
    List<String> types = new ArrayList<>();
    for (DocumentNode type : tree.first("mobileRobotTypes", "vehicleTypes").items()) {
      types.add(type.get("manufacturer").text() + "." + type.get("seriesName").text());
    }
    tree.first("mobileRobotTypeIds", "vehicleTypeIds").items().forEach(id -> types.add(id.text()));
    return types.isEmpty()
        ? List.of(tree.first("vehicleTypeId", "mobileRobotTypeId").text())
        : types;
  }

  boolean restrictsLoads() {
    return tree.get("loadRestriction").exists();
  }

  List<String> loadSets() {
    return tree.get("loadRestriction").get("loadSetNames").items().stream()
        .map(DocumentNode::text)
        .toList();
  }

  /** Whether they are for this traveller's type, and allow its load. */
  boolean admits(LifTraveller traveller) {
    if (!types().contains(traveller.type())) {
      return false;
    }
    DocumentNode restriction = tree.get("loadRestriction");
    return traveller.isEmpty()
        ? restriction.get("unloaded").flag(true)
        : restriction.get("loaded").flag(true)
            && (loadSets().isEmpty() || loadSets().contains(traveller.load()));
  }

  /** 0 for no limit. */
  double maxSpeed() {
    return numberOrZero(tree.first("maxSpeed", "maximumSpeed"));
  }

  /** Of a vehicle with its load. Infinite for no limit, which editors also write as 0. */
  double maxHeight() {
    double height =
        numberOrZero(tree.first("maxHeight", "maximumMobileRobotHeight", "maximumHeight"));
    return height > 0 ? height : Double.POSITIVE_INFINITY;
  }

  /** The length of a guide line; null if it is not stated. */
  @Nullable Double guidedLength() {
    double length = numberOrZero(tree.get("physicalLineGuidedProperty").get("length"));
    return length > 0 ? length : null;
  }

  /** The ways that a vehicle may face on the edge, in radians. NaN stands for any. */
  List<Double> orientations() {
    DocumentNode given =
        tree.first(
            "vehicleOrientation",
            "mobileRobotOrientation",
            "mobileRobotOrientations",
            "vehicleOrientations");
    List<Double> all =
        given.node().isArray()
            ? given.items().stream().map(DocumentNode::number).toList()
            : List.of(number(given, Double.NaN));
    return all.isEmpty() ? List.of(Double.NaN) : all;
  }

  boolean rotatesOnEdge() {
    return tree.get("rotationAllowed").flag(!tree.get("reachOrientationBeforeEntering").flag(true));
  }

  /** The way that a vehicle must face on the node, in radians; NaN if any. */
  double theta() {
    return number(tree.get("theta"), Double.NaN);
  }

  /** These tell a vehicle how to pass, and not whether it may. */
  void noteUnused(MapSource source) {
    if (tree.get("actions").items().stream()
        .anyMatch(action -> action.get("requirementType").is("REQUIRED"))) {
      source.ignore("required actions");
    }
    if (numberOrZero(tree.first("minHeight", "minimumLoadHandlingDeviceHeight")) > 0) {
      source.ignore("heights at which a vehicle must carry its load");
    }
    if (numberOrZero(tree.first("maxRotationSpeed", "maximumRotationSpeed")) > 0) {
      source.ignore("limits on the speed of rotation");
    }
    if (tree.get("corridor").exists()) {
      source.ignore("corridors in which a vehicle may leave its edge");
    }
    if (tree.get("reentryAllowed").is("false")) {
      source.ignore("marks on edges where a vehicle may not return to automatic mode");
    }
  }

  private static List<LifProperties> listedIn(DocumentNode owner, String suffix) {
    return owner.first("vehicleType" + suffix, "mobileRobotType" + suffix).items().stream()
        .map(LifProperties::new)
        .toList();
  }

  private static double numberOrZero(DocumentNode value) {
    return number(value, 0);
  }

  /** Editors write an empty text for a field that was left blank. */
  private static double number(DocumentNode value, double absent) {
    return value.node().isTextual() && value.is("") ? absent : value.number(absent);
  }
}
