package dev.wayfield.formats.tiled;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The classes of a Tiled project, whose members are the default properties of tiles, objects and
 * layers. A map does not name its project, so that is looked for in the map's folder and above it.
 */
final class TiledClasses {
  private static final int FOLDERS_SEARCHED = 4;
  private static final int MAX_NESTING = 8;
  private static final String WALL_NAMES = "(?i)collisions?|collider|walls?|solid|obstacle";

  private final MapSource source;
  private final LinkedFiles files;

  /** The members of each class. Null until something has a class. */
  private @Nullable Map<String, DocumentNode> members;

  private final Map<String, TiledProperties> byClass = new HashMap<>();
  private boolean hasProject;

  TiledClasses(MapSource source, LinkedFiles files) {
    this.source = source;
    this.files = files;
  }

  /** What the owner's own properties say, without those of its class. */
  TiledProperties own(DocumentNode owner) {
    return read(owner.get("properties"), false, 0);
  }

  /** What the class of this name says. One that is merely named as a wall is solid. */
  TiledProperties ofClass(DocumentNode name) {
    TiledProperties byName =
        new TiledProperties(name.text("").matches(WALL_NAMES) ? true : null, null);
    return defaults(name, 0).or(byName);
  }

  /** {@code className} is the field that names the owner's class. */
  TiledProperties of(DocumentNode owner, DocumentNode className) {
    return own(owner).or(ofClass(className));
  }

  /** A property may itself be of a class, as in {@code physics.collides}. */
  private TiledProperties read(DocumentNode properties, boolean isDefault, int depth) {
    TiledProperties found = TiledProperties.of(source, properties, isDefault);
    if (depth < MAX_NESTING && properties.node().isArray()) {
      for (DocumentNode property : properties.items()) {
        if (property.get("type").is("class")) {
          found =
              found
                  .or(read(property.first("value", "properties"), isDefault, depth + 1))
                  .or(defaults(property.get("propertytype"), depth + 1));
        }
      }
    }
    return found;
  }

  private TiledProperties defaults(DocumentNode name, int depth) {
    if (name.text("").isEmpty()) {
      return TiledProperties.NONE;
    }
    if (members == null) {
      members = readProject();
    }
    if (!hasProject && !name.text().matches(WALL_NAMES)) {
      source.note(
          "found no .tiled-project, so properties that only a class gives are not seen; put it in the map's folder or one above");
    }
    DocumentNode ofClass = members.get(name.text());
    if (ofClass == null) {
      return TiledProperties.NONE;
    }
    TiledProperties known = byClass.get(name.text());
    if (known == null) {
      // A class that contains itself must not be read for ever.
      byClass.put(name.text(), TiledProperties.NONE);
      known = read(ofClass, true, depth);
      byClass.put(name.text(), known);
    }
    return known;
  }

  private Map<String, DocumentNode> readProject() {
    Map<String, DocumentNode> found = new HashMap<>();
    Path map = source.file().toAbsolutePath().normalize();
    Path folder = map.getParent();
    for (int i = 0;
        i < FOLDERS_SEARCHED && folder != null && !hasProject;
        i++, folder = folder.getParent()) {
      for (MapSource file : source.companionsIn(folder, ".tiled-project")) {
        DocumentNode project = files.read(file);
        if (!hasProject && (i == 0 || lists(project, map))) {
          hasProject = true;
          source.note("read the classes from " + file.file().getFileName());
          project.get("propertyTypes").items().stream()
              .filter(type -> type.get("type").is("class"))
              .forEach(type -> found.put(type.get("name").text(), type.get("members")));
        }
      }
    }
    return found;
  }

  private static boolean lists(DocumentNode project, Path map) {
    return project.get("folders").items().stream()
        .anyMatch(listed -> map.startsWith(listed.file().file().toAbsolutePath().normalize()));
  }
}
