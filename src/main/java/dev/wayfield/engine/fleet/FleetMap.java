package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fleet's map, as it is between two replacements. */
final class FleetMap {
  /** Stands in for a map that is missing or a mesh. No place lies on it, so all holds just stay. */
  static final Layout NOWHERE =
      GraphLayout.of(
          Graph.newBuilder().setNodes(List.of(Node.newBuilder().setId("").build())).build());

  private final MapViews views;
  private final boolean exists;

  FleetMap(@Nullable MapViews map) {
    exists = map != null;
    views =
        map == null || map.layout() instanceof MeshLayout
            ? new MapViews(NOWHERE, new NetworkBudget())
            : map;
  }

  MapViews views() {
    return views;
  }

  Layout layout() {
    return views.layout();
  }

  /** A place as a member holds it: with nothing but where it is. */
  Spot spotOf(Place reported, @Nullable Place before) {
    Layout layout = layout();
    Place place = Floors.after(before, reported, layout.equals(NOWHERE) ? null : layout);
    int node = Floors.isAmbiguous(place, layout) ? Layout.OFF_MAP : layout.locate(place);
    if (node != Layout.OFF_MAP && isJustNode(place, node)) {
      return Spot.at(layout, node, null);
    }
    Place plain =
        Places.of(
            place.getX(),
            place.getY(),
            null,
            layout instanceof GridLayout ? null : place.getNode());
    plain.setFloor(node == Layout.OFF_MAP ? place.getFloor() : layout.floorOf(node));
    return Spot.of(layout, plain);
  }

  /** With no frame, a grid's coordinates only name cells. */
  private boolean isJustNode(Place place, int node) {
    if (layout() instanceof GridLayout grid) {
      return grid.floorAt(node).frame() == null;
    }
    return place.getNode() != null;
  }

  /** What is wrong with a member that has no trip to say so, if anything is. */
  Optional<Refusal> refusalOf(MemberRecord record) {
    Spot from = record.member.holds().from();
    String profile = record.stored.getProfile();
    Refusal refusal = null;
    if (!exists) {
      refusal = new Refusal(Status.UNKNOWN_MAP, "there is no map '" + record.stored.getMap() + "'");
    } else if (layout().equals(NOWHERE)) {
      refusal = new Refusal(Status.INVALID, "a fleet needs a grid or a graph");
    } else if (!views.profiles().serves(profile)) {
      refusal = new Refusal(Status.INVALID, "the map has no profile '" + profile + "'");
    } else if (Floors.isAmbiguous(from.place(), layout())) {
      refusal = new Refusal(Status.INVALID, Floors.needed("the position", layout()));
    } else if (layout().locate(from.place()) == Layout.OFF_MAP) {
      refusal = new Refusal(Status.OFF_MAP, "the position is not on the map");
    }
    return Optional.ofNullable(refusal);
  }

  /** False if the map will refuse the agent of a request, which must then not change its member. */
  boolean accepts(RouteRequest request) {
    try {
      if (!layout().equals(NOWHERE)) {
        layout().profile(views.profiles().agent(request));
      }
      return true;
    } catch (MapException e) {
      return false;
    }
  }

  /** What a member is, by the profile that it names. One that the map lacks adds nothing. */
  AgentSpec agentOf(StoredMember member) {
    String profile = views.profiles().serves(member.getProfile()) ? member.getProfile() : null;
    var request = new RouteRequest();
    request.setProfile(profile);
    request.setRadius(member.getRadius());
    request.setTurnCost(member.getTurnCost());
    return views.profiles().agent(request);
  }

  Member.Traits traitsOf(StoredMember member) {
    AgentSpec agent = agentOf(member);
    double tolerance =
        requireNonNullElse(member.getTolerance(), ValidatedRequest.defaultTolerance(layout()));
    return new Member.Traits(agent.profile(), agent.radius(), tolerance, member.getLookahead());
  }
}
