package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.network.ElementStates;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Networks;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A layout with its permanent edits, overlays and named goals. One thread owns it. */
public final class LiveMap {
  private static final int PAGE_ELEMENTS = 512;
  private static final int MAX_NETWORKS = 16;

  private final Layout layout;
  private final ElementStates live;
  private final SortedMap<String, ResolvedEdit> named = new TreeMap<>();

  /** By profile id, least recently used first. */
  private final Int2ObjectLinkedOpenHashMap<Network> networks = new Int2ObjectLinkedOpenHashMap<>();

  public LiveMap(Layout layout) {
    this.layout = layout;
    this.live = new ElementStates(layout);
  }

  public Layout layout() {
    return layout;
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

  /** Whether an element is closed permanently. */
  public boolean isWall(int element) {
    return live.walls().get(element);
  }

  /** Whether an element is closed, permanently or by an overlay. */
  public boolean isClosed(int element) {
    return live.closed().get(element);
  }

  /** An element's factor with all overlays, in hundredths. */
  public int factor(int element) {
    return live.factor(element) / layout.scale(element);
  }

  /** An element's factor with no overlay, in hundredths. */
  public int permanentFactor(int element) {
    return live.permanentFactor(element);
  }

  /** How many overlays lie on an element. */
  public int overlayDepth(int element) {
    return live.overlays(element).length;
  }

  /** The mean factor, in units of the largest number that divides all factors. */
  public long meanFactorInCommonUnits() {
    return live.histogram().mean() / live.histogram().common();
  }

  /** The map for agents of no size. */
  public Network network() {
    return network(Profile.POINT);
  }

  /** The map for agents of one {@linkplain Layout#profile profile}. Ask again after each edit. */
  public Network network(Profile profile) {
    Network network = networks.getAndMoveToLast(profile.id());
    if (network == null) {
      if (networks.size() == MAX_NETWORKS) {
        networks.removeFirst();
      }
      network = Networks.live(layout, live, profile);
      networks.put(profile.id(), network);
    }
    return network;
  }

  /** The map as it is now, with one more area closed. Places off the map are skipped. */
  public Network avoiding(Area area, Profile profile) {
    var closed = (BitSet) live.closed().clone();
    for (int element :
        layout.areas().select(layout.areas().withoutFarPlaces(area), Op.BLOCK, false)) {
      closed.set(element);
    }
    return Networks.view(layout, live, closed, profile);
  }

  /** The map with only its permanent walls, for leading an agent out of a closure. */
  public Network withoutClosures(Profile profile) {
    return Networks.view(layout, live, live.walls(), profile);
  }

  /**
   * Applies all the edits of the change that has this version, or none.
   *
   * @throws MapException if one of them cannot be applied
   */
  public MapDelta edit(List<Edit> edits, long version) {
    return edit(edits, version, edit -> {});
  }

  /** The same, where {@code inspector} sees each edit before any is applied, and may refuse it. */
  public MapDelta edit(List<Edit> edits, long version, Consumer<ResolvedEdit> inspector) {
    List<ResolvedEdit> checked = new ArrayList<>(edits.size());
    for (Edit edit : edits) {
      try {
        var next = new ResolvedEdit(layout, edit, version, true);
        inspector.accept(next);
        checked.add(next);
      } catch (MapException e) {
        throw new MapException("edit " + (checked.size() + 1) + ": " + e.getMessage());
      }
    }
    return apply(checked);
  }

  /**
   * Applies the overlays and goals of the map that this one replaces, where they still lie on it.
   *
   * @throws MapException if their factors would make this map's costs too large
   */
  public void inherit(LiveMap replaced, Consumer<ResolvedEdit> inspector) {
    List<ResolvedEdit> kept = new ArrayList<>();
    for (ResolvedEdit old : replaced.named.values()) {
      var edit = new ResolvedEdit(layout, withoutFarPlaces(old.edit()), old.version(), false);
      if (liesOnMap(edit)) {
        inspector.accept(edit);
        kept.add(edit);
      }
    }
    apply(kept);
  }

  private Edit withoutFarPlaces(Edit edit) {
    Area area = edit.getArea();
    Area near = area == null ? null : layout.areas().withoutFarPlaces(area);
    return Objects.equals(near, area) ? edit : Edit.newBuilder(edit).setArea(near).build();
  }

  /** A factor on a node that no edge enters has no elements, but still lies on the map. */
  private boolean liesOnMap(ResolvedEdit kept) {
    Area area = kept.edit().getArea();
    return kept.elements().length > 0
        || (kept.op() == Op.COST
            && area != null
            && layout.areas().select(area, Op.BLOCK, false).length > 0);
  }

  /** The permanent state of a range of elements: each one's factor, negated for a wall. */
  public int[] page(int index) {
    int first = index * PAGE_ELEMENTS;
    int[] page = new int[Math.min(PAGE_ELEMENTS, layout.elementCount() - first)];
    for (int i = 0; i < page.length; i++) {
      page[i] = isWall(first + i) ? -permanentFactor(first + i) : permanentFactor(first + i);
    }
    return page;
  }

  /** Restores a stored {@link #page}. */
  public void restorePage(int index, int[] page) {
    for (int i = 0; i < page.length; i++) {
      live.setWall(index * PAGE_ELEMENTS + i, page[i] < 0);
      live.setPermanentFactor(index * PAGE_ELEMENTS + i, Math.abs(page[i]));
    }
    publish(new IntArrayList(), new TreeSet<>());
  }

  /** Restores a stored overlay or goal. */
  public void restoreNamed(Edit edit, long version) {
    applyUnchecked(List.of(new ResolvedEdit(layout, edit, version, false)));
  }

  private MapDelta apply(List<ResolvedEdit> edits) {
    OverflowGuard.check(layout, live, edits);
    return applyUnchecked(edits);
  }

  private MapDelta applyUnchecked(List<ResolvedEdit> edits) {
    var pages = new IntArrayList();
    SortedSet<String> names = new TreeSet<>();
    for (ResolvedEdit edit : edits) {
      String name = edit.name();
      if (name == null) {
        applyPermanent(edit, pages);
      } else if (applyNamed(name, edit)) {
        names.add(name);
      }
    }
    return publish(pages, names);
  }

  private void applyPermanent(ResolvedEdit edit, IntArrayList pages) {
    for (int element : edit.elements()) {
      if (edit.op() == Op.COST) {
        live.setPermanentFactor(element, edit.factor());
      } else {
        live.setWall(element, edit.op() == Op.BLOCK);
      }
      if (pages.isEmpty() || pages.topInt() != element / PAGE_ELEMENTS) {
        pages.add(element / PAGE_ELEMENTS);
      }
    }
  }

  /** Returns whether it changed anything. */
  private boolean applyNamed(String name, ResolvedEdit edit) {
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
    return true;
  }

  private void overlay(ResolvedEdit edit, boolean add) {
    if (edit.op() != Op.GOAL) {
      live.overlay(edit.elements(), edit.factor(), add);
    }
  }

  private MapDelta publish(IntArrayList pages, SortedSet<String> names) {
    int[] changed = live.takeChanged();
    for (var entry : networks.int2ObjectEntrySet()) {
      entry.getValue().update(layout.nodesAround(changed, new Profile(entry.getIntKey())));
    }
    return new MapDelta(changed, live.takeImproved(), IntSets.sortedDistinct(pages), names);
  }
}
