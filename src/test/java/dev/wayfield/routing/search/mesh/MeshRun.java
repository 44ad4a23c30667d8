package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A planner that holds one mesh, asked as a user would. */
final class MeshRun {
  private final Map<String, Double> linkCosts = new HashMap<>();
  private final LocalRun run = new LocalRun(this::hear);
  private FullPath last;

  MeshRun(MapDefinition definition, List<Edit> edits) {
    run.accept(MapChange.newBuilder().setMap("m").setDefine(definition).setEdits(edits).build());
  }

  MeshRun(DrawnMesh mesh) {
    this(mesh.definition(), mesh.edits());
  }

  void edit(Edit.Builder edit) {
    linkCosts.put(edit.getName(), edit.getCost());
    run.accept(MapChange.newBuilder().setMap("m").setEdits(List.of(edit.build())).build());
  }

  FullPath route(Place from, Place to, String algorithm) {
    return ask(RouteRequest.newBuilder().setFrom(from).setTo(to).setAlgorithm(algorithm));
  }

  FullPath ask(RouteRequest.Builder request) {
    last = null;
    run.accept(request.setAgent("a").setMap("m").build());
    return last;
  }

  /** A link counts its cost. */
  double length(List<Place> path) {
    double length = 0;
    for (int i = 1; i < path.size(); i++) {
      Place from = path.get(i - 1);
      Place to = path.get(i);
      length +=
          to.getLink() == null
              ? Math.hypot(to.getX() - from.getX(), to.getY() - from.getY())
              : linkCosts.get(to.getLink());
    }
    return length;
  }

  private void hear(EventRecord event) {
    if (event instanceof MapStatus status) {
      assertThat(status.getAccepted()).as("%s", status).isTrue();
    } else if (event instanceof FullPath path) {
      last = path;
    }
  }
}
