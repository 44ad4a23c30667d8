package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.map.AudienceClasses;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.network.NetworkBudget;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A map with its profiles. Those to which the same overlays apply share a <em>view</em>: one {@link
 * LiveMap}, with its networks and tables. One thread owns it.
 *
 * <p>When an overlay tells the profiles of a view apart, those that it leaves alone keep the view,
 * and the others get a copy. When two views become equal, the one that changed is dropped. So a
 * change never costs anything for profiles that it does not apply to. The ids of the views depend
 * on that history, which makes them logical state.
 */
public final class MapViews {
  /** Stands for agents with no profile. It sorts first, and no profile can have this name. */
  private static final String NO_PROFILE = "";

  private final Layout layout;
  private final NetworkBudget budget;
  private final NamedEdits named = new NamedEdits();
  private final IntSortedSet editedPages = new IntAVLTreeSet();
  private final SortedMap<String, LiveMap> viewByProfile = new TreeMap<>();
  private final SortedMap<Integer, LiveMap> viewById = new TreeMap<>();
  private Profiles profiles = Profiles.NONE;

  /** Profiles that share a view both before a change and after it. */
  private record Cohort(
      LiveMap before, int classAfter, Set<String> members, List<ResolvedEdit> edits, long impact) {}

  /** A map as it was defined, with no profiles yet. */
  public MapViews(Layout layout, NetworkBudget budget) {
    this.layout = layout;
    this.budget = budget;
    assign(NO_PROFILE, new LiveMap(layout, 0, budget));
  }

  /**
   * A new map with these profiles.
   *
   * @throws MapException if its definition names any other
   */
  public static MapViews of(Layout layout, Profiles profiles, NetworkBudget budget) {
    layout.audiences().audiences().forEach(audience -> profiles.check("the graph's ", audience));
    var map = new MapViews(layout, budget);
    map.restoreProfiles(profiles, Collections.nCopies(profiles.names().size() + 1, 0));
    map.seenBy(null).checkSpeeds();
    return map;
  }

  /** A map of its own, with the profiles that its definition declares. */
  public static MapViews of(MapDefinition definition) {
    Profiles profiles =
        Profiles.NONE.with(definition.getProfiles()).withDefault(definition.getDefaultProfile());
    MapViews map = of(Layouts.of(definition), profiles, new NetworkBudget());
    map.layDefined(0, new EditInspector() {});
    return map;
  }

  public Layout layout() {
    return layout;
  }

  public Profiles profiles() {
    return profiles;
  }

  /** All overlays and goals, by name. */
  public SortedMap<String, ResolvedEdit> named() {
    return named.byName();
  }

  /** The view of requests that name this profile, or none. An unknown profile is in no list. */
  public LiveMap seenBy(@Nullable String requestedProfile) {
    LiveMap view = viewByProfile.get(keyOf(profiles.nameFor(requestedProfile)));
    return view != null ? view : requireNonNull(viewByProfile.get(NO_PROFILE));
  }

  /** Null if no profile has a view of this id now. */
  public @Nullable LiveMap view(int id) {
    return viewById.get(id);
  }

  public Collection<LiveMap> views() {
    return Collections.unmodifiableCollection(viewById.values());
  }

  /** The id of the view of agents with no profile, and then that of each profile in order. */
  public List<Integer> viewIds() {
    return viewByProfile.values().stream().map(LiveMap::viewId).toList();
  }

  /**
   * Declares profiles and then applies the edits of the change that has this version: all, or none.
   *
   * @throws MapException if any of them is not valid, or {@code inspector} refuses it
   */
  public MapUpdate edit(
      List<AgentProfile> declared, List<Edit> edits, long version, EditInspector inspector) {
    Profiles next = profiles.with(declared);
    return apply(
        next, new EditResolver(layout).resolve(edits, version, next, inspector::onEdit), inspector);
  }

  /**
   * Applies the overlays and goals of the map that this one replaces, where they still lie on it.
   * This map must have that one's profiles.
   *
   * @throws MapException if their factors would make this map's costs too large
   */
  public void inherit(MapViews replaced, EditInspector inspector) {
    // The old definition's own goals and closures go with it.
    Layout old = replaced.layout;
    Set<Edit> defined =
        old.namedAreas().edits().stream()
            .map(edit -> ResolvedEdit.withGround(old, edit, false))
            .collect(Collectors.toSet());
    List<ResolvedEdit> laidLater =
        replaced.named().values().stream().filter(laid -> !defined.contains(laid.edit())).toList();
    apply(
        profiles,
        new EditResolver(layout).resolveInherited(laidLater, inspector::onEdit),
        inspector);
  }

  /** Lays the goals, closures and zones that the map's definition gives its areas. */
  public void layDefined(long version, EditInspector inspector) {
    if (!layout.namedAreas().edits().isEmpty()) {
      edit(List.of(), layout.namedAreas().edits(), version, inspector);
    }
  }

  /** Gives back the networks of a map that was replaced or removed. */
  public void discard() {
    views().forEach(LiveMap::discard);
  }

  /** The first step of a restore, with what {@link #viewIds} gave. */
  public void restoreProfiles(Profiles restored, List<Integer> viewIds) {
    Map<Integer, LiveMap> views = new HashMap<>(viewById);
    viewById.clear();
    profiles = restored;
    Iterator<Integer> ids = viewIds.iterator();
    for (String key : keys(restored)) {
      assign(key, views.computeIfAbsent(ids.next(), id -> new LiveMap(layout, id, budget)));
    }
  }

  /** Restores a stored {@linkplain LiveMap#page page}. */
  public void restorePage(int index, int[] page) {
    editedPages.add(index);
    views().forEach(view -> view.restorePage(index, page));
  }

  /** Restores stored overlays and goals. Every profile must have its view already. */
  public void restoreNamed(List<StoredEdit> stored) {
    List<ResolvedEdit> edits =
        stored.stream()
            .map(each -> new ResolvedEdit(layout, each.getEdit(), each.getVersion(), false))
            .toList();
    named.accept(named.outcomeOf(edits));
    Set<Integer> done = new HashSet<>();
    viewByProfile.forEach(
        (key, view) -> {
          if (done.add(view.viewId())) {
            view.applyUnchecked(editsFor(key, edits));
          }
        });
  }

  static String keyOf(@Nullable String profile) {
    return profile == null ? NO_PROFILE : profile;
  }

  private MapUpdate apply(Profiles next, List<ResolvedEdit> edits, EditInspector inspector) {
    // A limit must refuse a flood of profiles before any work is spent on them.
    inspector.onProfiles(next.names().size(), 1);
    NamedEdits.Outcome outcome = named.outcomeOf(edits);
    List<Cohort> cohorts = cohorts(next, outcome.classes(), edits);
    long viewCount = cohorts.stream().mapToInt(Cohort::classAfter).distinct().count();
    inspector.onProfiles(next.names().size(), (int) viewCount);
    cohorts.forEach(cohort -> cohort.before().check(cohort.edits(), next));

    Profiles before = profiles;
    profiles = next;
    named.accept(outcome);
    var update =
        new MapUpdate(applyToViews(cohorts), new TreeSet<>(outcome.changed().keySet()), before);
    editedPages.addAll(IntArrayList.wrap(update.pages()));
    return update;
  }

  /** Those that the edits change least come first. A new profile starts out as one in no list. */
  private List<Cohort> cohorts(Profiles next, AudienceClasses classes, List<ResolvedEdit> edits) {
    Map<List<Integer>, Cohort> cohorts = new LinkedHashMap<>();
    for (String key : keys(next)) {
      LiveMap before =
          requireNonNull(viewByProfile.get(viewByProfile.containsKey(key) ? key : NO_PROFILE));
      int classAfter = classes.classOf(key);
      cohorts
          .computeIfAbsent(
              List.of(before.viewId(), classAfter),
              unused -> {
                List<ResolvedEdit> own = editsFor(key, edits);
                return new Cohort(before, classAfter, new HashSet<>(), own, impact(own, before));
              })
          .members()
          .add(key);
    }
    return cohorts.values().stream().sorted(Comparator.comparingLong(Cohort::impact)).toList();
  }

  /** An overlay for others still replaces what had its name. */
  private List<ResolvedEdit> editsFor(String key, List<ResolvedEdit> edits) {
    List<ResolvedEdit> own = new ArrayList<>(edits.size());
    for (ResolvedEdit edit : edits) {
      if (edit.dividesProfiles() && !edit.audience().includes(key)) {
        Edit lift = Edit.newBuilder().setOp(Op.LIFT).setName(edit.name()).build();
        own.add(new ResolvedEdit(layout, lift, edit.version(), true));
      } else {
        own.add(edit);
      }
    }
    return own;
  }

  /** How many of the edits do anything to a view. */
  private static long impact(List<ResolvedEdit> edits, LiveMap view) {
    return edits.stream()
        .filter(edit -> edit.op() != Op.LIFT || view.named().containsKey(edit.name()))
        .count();
  }

  private List<ViewDelta> applyToViews(List<Cohort> cohorts) {
    List<LiveMap> owned = ownViews(cohorts);
    viewById.clear();
    Map<Integer, LiveMap> viewByClass = new HashMap<>();
    List<ViewDelta> deltas = new ArrayList<>();
    for (int i = 0; i < cohorts.size(); i++) {
      Cohort cohort = cohorts.get(i);
      LiveMap own = owned.get(i);
      LiveMap after = viewByClass.computeIfAbsent(cohort.classAfter(), unused -> own);
      if (!after.equals(own)) {
        own.discard();
      }
      MapDelta delta = own.applyUnchecked(cohort.edits());
      cohort.members().forEach(key -> assign(key, after));
      deltas.add(new ViewDelta(cohort.members(), after, !after.equals(cohort.before()), delta));
    }
    return deltas;
  }

  /** A view for each cohort to edit. The first from each view takes that, and the rest a copy. */
  private List<LiveMap> ownViews(List<Cohort> cohorts) {
    Set<Integer> taken = new HashSet<>();
    List<LiveMap> owned = new ArrayList<>();
    int freeId = 0;
    for (Cohort cohort : cohorts) {
      if (taken.add(cohort.before().viewId())) {
        owned.add(cohort.before());
      } else {
        while (viewById.containsKey(freeId)) {
          freeId++;
        }
        owned.add(cohort.before().copy(freeId++, editedPages));
      }
    }
    return owned;
  }

  private void assign(String key, LiveMap view) {
    viewByProfile.put(key, view);
    viewById.put(view.viewId(), view);
    view.setProfiles(profiles);
  }

  private static List<String> keys(Profiles profiles) {
    return Stream.concat(Stream.of(NO_PROFILE), profiles.names().stream()).toList();
  }
}
