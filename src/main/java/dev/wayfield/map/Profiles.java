package dev.wayfield.map;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.text.Spelling;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The kinds of agent that a map declares, and its default one. It is immutable. */
public final class Profiles {
  /** No setting allows a map more profiles than this. */
  public static final int MAX_COUNT = 1_000;

  public static final Profiles NONE = new Profiles(new TreeMap<>(), null);

  private final SortedMap<String, AgentProfile> byName;
  private final @Nullable String defaultName;

  private Profiles(SortedMap<String, AgentProfile> byName, @Nullable String defaultName) {
    this.byName = byName;
    this.defaultName = defaultName;
  }

  /**
   * These and some more, each of which replaces any other of its name.
   *
   * @throws MapException if one of them is not valid
   */
  public Profiles with(List<AgentProfile> declared) {
    if (declared.isEmpty()) {
      return this;
    }
    SortedMap<String, AgentProfile> all = new TreeMap<>(byName);
    for (AgentProfile profile : declared) {
      checkFields(profile);
      all.put(profile.getName(), RecordCopies.shallowCopy(profile, new AgentProfile()));
    }
    return new Profiles(all, defaultName);
  }

  /** The same with another default, or none. */
  public Profiles withDefault(@Nullable String name) {
    if (name != null) {
      checkDeclared("defaultProfile: ", name);
    }
    return new Profiles(byName, name);
  }

  /** In order of name. Not to be changed. */
  public Collection<AgentProfile> all() {
    return Collections.unmodifiableCollection(byName.values());
  }

  /** In order. */
  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  public @Nullable String defaultName() {
    return defaultName;
  }

  /** The profile of a request that names this one, or none. */
  public @Nullable String nameFor(@Nullable String requested) {
    return requested == null ? defaultName : requested;
  }

  /**
   * The radius of a request with this profile and radius, of which either may be left out.
   *
   * @throws MapException if there is no such profile
   */
  public double radius(@Nullable String requested, double radius) {
    String name = nameFor(requested);
    double declared = name == null ? 0 : checkDeclared("", name).getRadius();
    return radius > 0 ? radius : declared;
  }

  /**
   * The agent of a request.
   *
   * @throws MapException if there is no such profile
   */
  public AgentSpec agent(RouteRequest request) {
    return agent(
        request.getProfile(), request.getRadius(), request.getTurnCost(), request.getFastest());
  }

  /** The agent of a request that gives only these. */
  public AgentSpec agent(@Nullable String requested, double radius) {
    return agent(requested, radius, 0, false);
  }

  private AgentSpec agent(
      @Nullable String requested, double radius, double turnCost, boolean fastest) {
    String name = nameFor(requested);
    AgentProfile profile = name == null ? null : checkDeclared("", name);
    return new AgentSpec(
        name,
        radius(name, radius),
        turnCost > 0 || profile == null ? turnCost : profile.getTurnCost(),
        profile == null ? Speeds.UNKNOWN : speedOf(profile),
        fastest);
  }

  /** The highest speed of any profile, or {@link Speeds#UNKNOWN}. */
  public double highestSpeed() {
    return all().stream().mapToDouble(Profiles::speedOf).max().orElse(Speeds.UNKNOWN);
  }

  private static double speedOf(AgentProfile profile) {
    return Objects.requireNonNullElse(profile.getSpeed(), Speeds.UNKNOWN);
  }

  /** Whether a request that names this profile, or none, is valid. */
  public boolean serves(@Nullable String requested) {
    return requested == null || byName.containsKey(requested);
  }

  /** Whether a request that names this profile, or none, means the same under both. */
  public boolean agreesWith(Profiles other, @Nullable String requested) {
    return Objects.equals(find(requested), other.find(requested));
  }

  /** Refuses an audience that lists an unknown profile, with a message that starts as given. */
  public void check(String prefix, Audience audience) {
    audience.only().forEach(name -> checkDeclared(prefix + "only: ", name));
    audience.except().forEach(name -> checkDeclared(prefix + "except: ", name));
  }

  private @Nullable AgentProfile find(@Nullable String requested) {
    String name = nameFor(requested);
    return name == null ? null : byName.get(name);
  }

  private AgentProfile checkDeclared(String prefix, String name) {
    AgentProfile profile = byName.get(name);
    if (profile == null) {
      String hint = byName.isEmpty() ? "it declares none" : Spelling.hint(name, byName.keySet());
      throw new MapException(
          prefix + "the map has no profile '" + Spelling.excerpt(name) + "'; " + hint);
    }
    return profile;
  }

  private static void checkFields(AgentProfile profile) {
    if (profile.getName().isEmpty()) {
      throw new MapException("a profile needs a name");
    }
    if (!(profile.getRadius() >= 0 && Double.isFinite(profile.getRadius()))) {
      throw invalid(profile, "radius " + profile.getRadius(), "a number of 0 or more");
    }
    if (profile.getSpeed() != null && !Speeds.isInRange(profile.getSpeed())) {
      throw invalid(profile, "speed " + profile.getSpeed(), Speeds.RANGE);
    }
    if (!(profile.getTurnCost() >= 0 && Double.isFinite(profile.getTurnCost()))) {
      throw invalid(profile, "turnCost " + profile.getTurnCost(), "a number of 0 or more");
    }
  }

  private static MapException invalid(AgentProfile profile, String found, String wanted) {
    return new MapException(
        "the profile '%s' has %s, but it must be %s"
            .formatted(Spelling.excerpt(profile.getName()), found, wanted));
  }
}
