package dev.wayfield.map.edit;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.MapException;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.SpeedOverlay;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshCover;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.ElementStates;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An edit that is valid on one layout, with the elements of its area. Applying it cannot fail. */
public final class ResolvedEdit {

  private final Edit edit;
  private final long version;
  private final int factor;
  private final int[] elements;
  private final Audience audience;
  private final MeshCover cover;
  private final int[] wholeElements;
  private final List<Link> links;
  private final @Nullable SpeedOverlay speeds;
  private final int skipped;

  /**
   * Checks an edit of the change that has this version.
   *
   * @param strict whether a place that is not on the map is refused, or else skipped
   */
  ResolvedEdit(Layout layout, Edit sent, long version, boolean strict) {
    edit = withGround(layout, sent, strict);
    this.version = version;
    audience = Audience.of(edit.getOnly(), edit.getExcept());
    EditValidator.check(edit);
    if (strict && !(layout instanceof GraphLayout) && (op() == Op.SPEED || edit.getSkipMissing())) {
      throw new MapException("SPEED and skipMissing need a graph");
    }
    Area area = edit.getArea();
    int missing = 0;
    if (area != null && edit.getSkipMissing()) {
      missing = area.getEdges().size();
      area = layout.areas().withoutMissingEdges(area);
      missing -= area.getEdges().size();
    }
    speeds =
        op() == Op.SPEED && layout instanceof GraphLayout graph
            ? new SpeedOverlay(graph, edit, strict && !edit.getSkipMissing())
            : null;
    skipped = speeds == null ? missing : speeds.missing();
    links = op() == Op.LINK ? LinkResolver.directions(layout, edit, strict) : List.of();

    if (area != null && layout instanceof MeshLayout mesh) {
      cover = mesh.cover(area, onlyNamesGround() ? Op.GOAL : op(), strict);
      elements = cover.polygons();
      wholeElements = cover.whole();
    } else {
      cover = MeshCover.NOTHING;
      if (speeds != null) {
        elements = speeds.elements();
      } else {
        elements = area == null ? linkEnds() : select(layout, area, strict);
      }
      wholeElements = elements;
    }
    factor =
        switch (op()) {
          case BLOCK -> ElementStates.CLOSES;
          case ONE_WAY ->
              ElementStates.overlayOf(
                  layout instanceof GridLayout grid
                      ? grid.alongOwnAxes(oneWay(), elements, strict)
                      : oneWay());
          default -> Factors.of(edit.getFactor());
        };
  }

  private ResolvedEdit(ResolvedEdit uncut, int[] pieces, List<Link> links) {
    edit = uncut.edit;
    version = uncut.version;
    factor = uncut.factor;
    audience = uncut.audience;
    elements = pieces;
    cover = MeshCover.ofWhole(pieces);
    wholeElements = pieces;
    this.links = links;
    speeds = null;
    skipped = 0;
  }

  /** The edit with the ground of the area that it names, if it names one. */
  static Edit withGround(Layout layout, Edit edit, boolean strict) {
    Area area = edit.getArea();
    if (area == null || area.getName() == null) {
      return edit;
    }
    Edit filled = RecordCopies.shallowCopy(edit, new Edit());
    filled.setArea(layout.namedAreas().resolve(area, strict));
    return filled;
  }

  private int[] select(Layout layout, Area area, boolean strict) {
    return op() == Op.ONE_WAY
        ? layout.areas().selectOneWay(area, oneWay(), strict)
        : layout.areas().select(area, onlyNamesGround() ? Op.GOAL : op(), strict);
  }

  private OneWay oneWay() {
    return OneWay.of(requireNonNull(edit.getHeading()));
  }

  private int[] linkEnds() {
    return links.stream()
        .flatMapToInt(link -> IntStream.of(link.from().node(), link.to().node()))
        .sorted()
        .distinct()
        .toArray();
  }

  /** The same edit on a cut mesh, of which it takes these pieces. Its links stay on polygons. */
  ResolvedEdit onPieces(int[] pieces) {
    return new ResolvedEdit(this, pieces, links);
  }

  /** The same edit on a mesh whose polygons are those pieces, with its links moved there. */
  ResolvedEdit onPolygons(List<Link> moved) {
    return new ResolvedEdit(this, op() == Op.LINK ? new int[0] : elements, moved);
  }

  /** The edit as it was sent, with the ground of a named area filled in. */
  public Edit edit() {
    return edit;
  }

  /** The map version that it made. */
  public long version() {
    return version;
  }

  /** What it acts on, sorted. Not to be changed. */
  public int[] elements() {
    return elements;
  }

  /** Those that it takes whole. That is all of them, except on a mesh. */
  public int[] wholeElements() {
    return wholeElements;
  }

  /** The ground that it takes on a mesh. It is empty on any other map. */
  public MeshCover cover() {
    return cover;
  }

  /** Null unless it sets speeds on a graph. */
  public @Nullable SpeedOverlay speeds() {
    return speeds;
  }

  /** How many of the edges that it lists were skipped, since the map lacks them. */
  public int skipped() {
    return skipped;
  }

  /** Its area, the two ends of its link, or the edges of its speeds. Null if it only lifts. */
  public @Nullable Area site() {
    if (op() == Op.SPEED) {
      List<EdgeRef> edges =
          edit.getSpeeds().stream()
              .map(edge -> new EdgeRef(edge.getFrom(), edge.getTo(), edge.getId()))
              .toList();
      return Area.newBuilder().setEdges(edges).build();
    }
    return op() == Op.LINK
        ? Area.newBuilder()
            .setPlaces(List.of(requireNonNull(edit.getFrom()), requireNonNull(edit.getTo())))
            .build()
        : edit.getArea();
  }

  /** The directions of the link that it lays; none if it is no link. */
  public List<Link> links() {
    return links;
  }

  /** Whether it closes its elements, or gives them a factor or a direction. */
  public boolean covers() {
    return !onlyNamesGround() && op() != Op.LINK && op() != Op.SPEED;
  }

  public Op op() {
    return edit.getOp();
  }

  public @Nullable String name() {
    return edit.getName();
  }

  public Audience audience() {
    return audience;
  }

  /** Whether it lays an overlay that is not for everyone. */
  boolean dividesProfiles() {
    return !audience.isEveryone() && !onlyNamesGround();
  }

  /** A goal or a zone leaves the ground as it is. */
  private boolean onlyNamesGround() {
    return op() == Op.GOAL || op() == Op.ZONE;
  }

  /** Whether this LIFT removes that overlay or goal of its name. */
  public boolean lifts(ResolvedEdit named) {
    return edit.getIfVersion() == 0 || edit.getIfVersion() == named.version;
  }

  /** Whether it closes, slows or restricts its area. */
  boolean raisesCosts() {
    return op() == Op.BLOCK || op() == Op.ONE_WAY || factor >= Factors.ONE;
  }

  int factor() {
    return factor;
  }
}
