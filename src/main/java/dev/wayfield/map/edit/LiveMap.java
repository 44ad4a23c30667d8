package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.NamedAreas;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.ElementStates;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.map.network.NetworkCache;
import dev.wayfield.map.network.Networks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A layout with its permanent edits, overlays and named goals. One thread owns it.
 *
 * <p>A map whose overlays are not all for everyone has several of these, as its {@link MapViews}.
 * Each holds every goal, but only the overlays that apply to its profiles.
 */
public sealed class LiveMap permits CutMap {
  private static final int PAGE_ELEMENTS = 512;

  private final Layout layout;
  private final NamedAreas areas;
  private final ElementStates states;
  private final SortedMap<String, ResolvedEdit> named = new TreeMap<>();

  private final NetworkBudget budget;
  private final NetworkCache networks;
  private final int viewId;
  private Profiles profiles = Profiles.NONE;

  /** These two are null unless it is a mesh that edits can cut. */
  private final @Nullable MeshPatches patches;

  private final @Nullable CutMaps cutMaps;

  /** A map of its own, with no profiles. */
  public LiveMap(Layout layout) {
    this(layout, 0, new NetworkBudget());
  }

  LiveMap(Layout layout, int viewId, NetworkBudget budget) {
    this(layout, layout.namedAreas(), viewId, budget, true);
  }

  /** A map whose nodes are the pieces of another's. */
  LiveMap(LiveMap uncut, MeshLayout pieces) {
    this(pieces, uncut.areas, uncut.viewId, uncut.budget, false);
  }

  private LiveMap(
      Layout layout, NamedAreas areas, int viewId, NetworkBudget budget, boolean canBeCut) {
    this.areas = areas;
    this.layout = layout;
    this.viewId = viewId;
    this.budget = budget;
    states = new ElementStates(layout);
    networks = new NetworkCache(budget, profile -> Networks.live(layout, states, profile));
    if (canBeCut && layout instanceof MeshLayout mesh) {
      patches = new MeshPatches(mesh, states);
      cutMaps = new CutMaps(this, mesh, patches, budget);
    } else {
      patches = null;
      cutMaps = null;
    }
  }

  /** An equal map, made as a restore would make it. Permanent edits wrote to these pages. */
  LiveMap copy(int copyId, IntSortedSet editedPages) {
    var copy = new LiveMap(layout, copyId, budget);
    editedPages.forEach((int index) -> copy.restorePage(index, page(index)));
    copy.applyUnchecked(List.copyOf(named.values()));
    return copy;
  }

  /** Tells it from the other views of its map. */
  public int viewId() {
    return viewId;
  }

  /** All profiles of its map, whichever view they have. */
  public Profiles profiles() {
    return profiles;
  }

  void setProfiles(Profiles profiles) {
    this.profiles = profiles;
  }

  /** Frees the networks of a map that is no longer used. */
  void discard() {
    networks.clear();
    if (cutMaps != null) {
      cutMaps.clear();
    }
  }

  public Layout layout() {
    return layout;
  }

  /**
   * The map with nodes that each have just one state for an agent. That is this one, unless it is a
   * mesh whose polygons are cut: by boxes and polygons, or by the margins of a radius. The nodes of
   * the result are then their pieces. It is valid until the next edit, and only for this agent.
   */
  public final LiveMap cutFor(Profile profile, @Nullable Area avoid) {
    return cutMaps == null
        ? this
        : cutMaps.get(profile, avoid == null ? null : groundOf(avoid, false));
  }

  /** The map {@linkplain #cutFor cut for} agents of no size. */
  public final LiveMap cut() {
    return cutFor(Profile.POINT, null);
  }

  /** Whether this is the result of {@link #cutFor}, and not the map that edits go to. */
  public boolean isCut() {
    return false;
  }

  /** The overlays and goals, by name. */
  public SortedMap<String, ResolvedEdit> named() {
    return Collections.unmodifiableSortedMap(named);
  }

  /** The nodes of a named goal, or null if there is no such goal. */
  public int @Nullable [] goal(String name) {
    ResolvedEdit goal = named.get(name);
    return goal != null && goal.op() == Op.GOAL ? goal.elements() : null;
  }

  /** The same, but also null if the goal is not for agents of this profile. */
  public int @Nullable [] goal(String name, @Nullable String profile) {
    ResolvedEdit goal = named.get(name);
    return goal != null && goal.audience().includes(profile) ? goal(name) : null;
  }

  /** The elements that a closure of this area takes. Places off the map are skipped. */
  public int[] elementsIn(Area area) {
    return layout
        .areas()
        .select(layout.areas().withoutFarPlaces(groundOf(area, false)), Op.BLOCK, false);
  }

  /** See {@link NamedAreas#resolve}. */
  public final Area groundOf(Area area, boolean strict) {
    return areas.resolve(area, strict);
  }

  /** Whether an element is closed permanently. */
  public boolean isWall(int element) {
    return states.walls().get(element);
  }

  /** Whether an element is closed, permanently or by an overlay. */
  public boolean isClosed(int element) {
    return states.closed().get(element);
  }

  /** An element's factor with all overlays, in hundredths. */
  public int factor(int element) {
    return states.factor(element) / layout.scale(element);
  }

  /** An element's factor with no overlay, in hundredths. */
  public int permanentFactor(int element) {
    return states.permanentFactor(element);
  }

  /** How many overlays lie on an element. */
  public int overlayDepth(int element) {
    return states.overlays(element).length;
  }

  /** The mean factor, in hundredths. */
  public int meanFactor() {
    return states.histogram().mean();
  }

  /** The largest number that divides all factors, and the weights of all links. */
  public int commonFactor() {
    return states.commonFactor();
  }

  public Links links() {
    return states.links();
  }

  /** Whether a one-way area lies on an element. On a graph, it lies on the arcs that it bars. */
  public boolean isOneWay(int element) {
    return states.barred(element) != 0;
  }

  /** The map for agents of no size. */
  public Network network() {
    return network(Profile.POINT);
  }

  /** The map for agents of one {@linkplain Layout#profile profile}. Ask again after each edit. */
  public Network network(Profile profile) {
    LiveMap cut = cutFor(profile, null);
    return cut.equals(this) ? networks.get(profile) : cut.network(profile);
  }

  /** The map as it is now, with one more area closed. Places off the map are skipped. */
  public Network avoiding(Area area, Profile profile) {
    LiveMap cut = cutFor(profile, area);
    if (!cut.equals(this)) {
      return cut.avoiding(area, profile);
    }
    var closed = (BitSet) states.closed().clone();
    for (int element : elementsIn(area)) {
      closed.set(element);
    }
    return Networks.view(layout, states, closed, profile);
  }

  /** The map with only its permanent walls, for leading an agent out of a closure. */
  public Network withoutClosures(Profile profile) {
    LiveMap cut = cutFor(profile, null);
    return cut.equals(this)
        ? Networks.withoutClosures(layout, states, profile)
        : cut.withoutClosures(profile);
  }

  /**
   * Applies all the edits of the change that has this version, or none.
   *
   * @throws MapException if one of them cannot be applied
   */
  public MapDelta edit(List<Edit> edits, long version) {
    List<ResolvedEdit> resolved =
        new EditResolver(layout).resolve(edits, version, profiles, edit -> {});
    check(resolved, profiles);
    return applyUnchecked(resolved);
  }

  /**
   * What an edit would act on. It changes nothing.
   *
   * @throws MapException if the edit is not valid on this map
   */
  public ResolvedEdit tryOut(Edit edit) {
    var resolved = new ResolvedEdit(layout, edit, 0, true);
    profiles.check("", resolved.audience());
    return resolved;
  }

  /**
   * The permanent state of a range of elements: each one's factor, negated for a wall. On a mesh,
   * page {@code ~p} has the permanent patches of polygon {@code p}, and is empty if there are none.
   */
  public int[] page(int index) {
    if (index < 0) {
      return requireNonNull(patches).permanent(~index).toPage();
    }
    int first = index * PAGE_ELEMENTS;
    int[] page = new int[Math.min(PAGE_ELEMENTS, layout.elementCount() - first)];
    for (int i = 0; i < page.length; i++) {
      page[i] = isWall(first + i) ? -permanentFactor(first + i) : permanentFactor(first + i);
    }
    return page;
  }

  /** Restores a stored {@link #page}. */
  void restorePage(int index, int[] page) {
    var patched = new PatchChanges();
    if (index < 0) {
      requireNonNull(patches).setPermanent(~index, PermanentPatches.fromPage(page));
      patched.change(~index);
    } else {
      for (int i = 0; i < page.length; i++) {
        states.setWall(index * PAGE_ELEMENTS + i, page[i] < 0);
        states.setPermanentFactor(index * PAGE_ELEMENTS + i, Math.abs(page[i]));
      }
    }
    publish(new IntArrayList(), new TreeSet<>(), patched);
  }

  /** How many corners the permanent patches of a mesh have. */
  public long permanentCorners() {
    return patches == null ? 0 : patches.permanentCorners();
  }

  /** Edits that would draw the permanent patches of a mesh again. */
  public List<Edit> permanentPatches() {
    return patches == null ? List.of() : patches.permanentEdits();
  }

  /** Makes these elements the walls, for trying out a map that is never stored. */
  final void setWalls(BitSet walls) {
    for (int element = 0; element < layout.elementCount(); element++) {
      states.setWall(element, walls.get(element));
    }
    publish(new IntArrayList(), new TreeSet<>(), new PatchChanges());
  }

  final ElementStates states() {
    return states;
  }

  /** Refuses edits and profiles that are each valid, but cannot be applied to the map as it is. */
  void check(List<ResolvedEdit> edits, Profiles next) {
    OverflowGuard.check(layout, states, edits, next, !next.equals(profiles));
    if (patches != null) {
      patches.check(edits);
    }
  }

  /** Refuses a new map whose speeds are too far apart. */
  void checkSpeeds() {
    OverflowGuard.check(layout, states, List.of(), profiles, true);
  }

  /**
   * Applies edits that have passed {@link #check}, here or on the map that this one is made from.
   */
  final MapDelta applyUnchecked(List<ResolvedEdit> edits) {
    var pages = new IntArrayList();
    var patched = new PatchChanges();
    SortedSet<String> names = new TreeSet<>();
    for (ResolvedEdit edit : edits) {
      String name = edit.name();
      if (name == null) {
        applyPermanent(edit, pages, patched);
      } else if (applyNamed(name, edit, patched)) {
        names.add(name);
      }
    }
    if (patches != null) {
      patches.settle(patched);
    }
    return publish(pages, names, patched);
  }

  private void applyPermanent(ResolvedEdit edit, IntArrayList pages, PatchChanges patched) {
    if (patches != null) {
      patches.applyPermanent(edit, patched);
    }
    for (int element : edit.wholeElements()) {
      if (edit.op() == Op.COST) {
        states.setPermanentFactor(element, edit.factor());
      } else {
        states.setWall(element, edit.op() == Op.BLOCK);
      }
      if (pages.isEmpty() || pages.topInt() != element / PAGE_ELEMENTS) {
        pages.add(element / PAGE_ELEMENTS);
      }
    }
  }

  /** Returns whether it changed anything. */
  private boolean applyNamed(String name, ResolvedEdit edit, PatchChanges patched) {
    ResolvedEdit old = named.get(name);
    if (edit.op() == Op.LIFT) {
      if (old == null || !edit.lifts(old)) {
        return false;
      }
      named.remove(name);
    } else {
      // The new overlay is added first, so that renewing a closure does not open it for a moment.
      named.put(name, edit);
      overlay(edit, true);
    }
    if (old != null) {
      overlay(old, false);
    }
    if (patches != null) {
      patches.applyNamed(name, old, named.get(name), patched);
    }
    states.setLink(name, edit.links());
    states.speeds().set(name, edit.speeds());
    return true;
  }

  private void overlay(ResolvedEdit edit, boolean add) {
    if (edit.covers()) {
      states.overlay(edit.wholeElements(), edit.factor(), add);
    }
  }

  private MapDelta publish(IntArrayList pages, SortedSet<String> names, PatchChanges patched) {
    int[] changed = states.takeChanged();
    var withTimes = new IntArrayList(changed);
    var improved = new IntArrayList(states.takeImproved());
    states.speeds().settle(withTimes::add, improved::add);
    boolean retimes = withTimes.size() > changed.length;
    int[] all = retimes ? IntSets.sortedDistinct(withTimes) : changed;
    // A speed leaves the costs, and so their tables, as they are.
    networks.forEach(
        (profile, network) ->
            network.update(layout.nodesAround(profile.topSpeed() == 0 ? changed : all, profile)));
    var delta =
        new MapDelta(
            all,
            retimes ? IntSets.sortedDistinct(improved) : improved.toIntArray(),
            IntSets.sortedDistinct(pages),
            names,
            changed.length == 0);
    if (cutMaps != null) {
      delta = patched.addTo(delta);
      if (!delta.isEmpty()) {
        cutMaps.onChange(patched.toRecut(delta));
      }
    }
    return delta;
  }
}
