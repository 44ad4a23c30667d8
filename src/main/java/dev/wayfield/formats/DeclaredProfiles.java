package dev.wayfield.formats;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The profiles that a user gives along with a map file, most of whose formats have none. */
public final class DeclaredProfiles {
  private DeclaredProfiles() {}

  /**
   * Reads a profile's name, or its fields in JSON.
   *
   * @throws IllegalArgumentException if the fields are wrong
   */
  public static AgentProfile parse(String text) {
    try {
      return text.stripLeading().startsWith("{")
          ? EventJson.parse(text, AgentProfile.class)
          : AgentProfile.newBuilder().setName(text).build();
    } catch (EventFormatException e) {
      throw new IllegalArgumentException("--declare: " + e.getMessage(), e);
    }
  }

  /** Adds them to those of the file. With no {@code defaultProfile}, the file's stays. */
  public static void addTo(
      MapDefinition definition, List<AgentProfile> declared, @Nullable String defaultProfile) {
    definition.setProfiles(
        Stream.concat(definition.getProfiles().stream(), declared.stream()).toList());
    if (defaultProfile != null) {
      definition.setDefaultProfile(defaultProfile);
    }
  }
}
