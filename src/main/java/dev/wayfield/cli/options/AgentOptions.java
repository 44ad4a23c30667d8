package dev.wayfield.cli.options;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Query;
import dev.wayfield.map.Profiles;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe an agent, which requests and queries share. */
public final class AgentOptions {
  @Option(names = "--radius", paramLabel = "SIZE", description = "The agent's size.")
  double radius;

  @Option(
      names = "--speed",
      paramLabel = "SPEED",
      description = "The distance that the agent travels in a second, at most.")
  private @Nullable Double speed;

  @Option(
      names = "--fastest",
      description = "Minimise the time. The agent or the edges need a speed.")
  boolean fastest;

  @Option(
      names = "--turn-cost",
      paramLabel = "COST",
      description = "The cost of turning 90 degrees.")
  double turnCost;

  @Option(
      names = "--snap",
      paramLabel = "DISTANCE",
      description = "Move a blocked or off-map place to the nearest open one within this.")
  double snap;

  /** A query with just these fields set. */
  public Query.Builder query() {
    return Query.newBuilder()
        .setRadius(radius)
        .setFastest(fastest)
        .setTurnCost(turnCost)
        .setSnap(snap);
  }

  /**
   * The profile that the request must name, given the one that the user named, if any. A request
   * has no speed of its own, so {@code --speed} is declared in the map.
   */
  public @Nullable String declareProfile(@Nullable String named, MapDefinition map) {
    if (speed == null) {
      return named;
    }
    Profiles declared = Profiles.NONE.with(map.getProfiles()).withDefault(map.getDefaultProfile());
    String name = declared.nameFor(named);
    if (!declared.serves(name)) {
      return name;
    }
    AgentProfile.Builder profile =
        declared.all().stream()
            .filter(each -> each.getName().equals(name))
            .map(AgentProfile::newBuilder)
            .findAny()
            .orElseGet(() -> AgentProfile.newBuilder().setName("--speed"));
    map.setProfiles(
        Stream.concat(map.getProfiles().stream(), Stream.of(profile.setSpeed(speed).build()))
            .toList());
    return profile.getName();
  }
}
