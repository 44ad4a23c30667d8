package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.Meshes.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.RandomMeshes;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * An agent walks its trip in steps that end anywhere on the line, while overlays come and go and
 * the planner restarts. It must keep a path that is open, be sent no needless one, and arrive.
 */
class MeshWalkTest {
  private static final int SEEDS = Integer.getInteger("seeds", 32);
  private static final int EVENTFUL_STEPS = 12;

  @Test
  void anAgentIsLedToItsGoalThroughChanges() {
    long arrivals = IntStream.range(0, SEEDS).filter(seed -> new Walk(seed).arrives()).count();
    assertThat(arrivals).isGreaterThan(SEEDS * 3L / 4);
  }

  private static final class Walk {
    private final Random random;
    private final String label;
    private final LocalRun run = new LocalRun(this::hear);
    private final String algorithm;
    private final double radius;
    private final MeshLayout layout;
    private final Place goal;

    /** From where the agent stands to the goal, by the last path sent. */
    private final List<Place> rest = new ArrayList<>();

    private Place here;
    private NextStep step;
    private FullPath sent;

    Walk(int seed) {
      random = new Random(seed * 7919L);
      algorithm = List.of("auto", "table", "astar", "polyanya").get(seed % 4);
      radius = seed % 3 == 0 ? 0.1 : 0;
      label = "seed " + seed + ", " + algorithm + ", radius " + radius;
      MeshLayout drawn = RandomMeshes.mesh(random);
      var mesh =
          Meshes.soup(IntStream.range(0, drawn.nodeCount()).mapToObj(drawn::corners).toList());
      send(
          MapChange.newBuilder()
              .setMap("m")
              .setDefine(MapDefinition.newBuilder().setMesh(mesh).build())
              .build());
      layout = (MeshLayout) run.planner().map("m").layout();
      here = anywhere();
      goal = anywhere();
    }

    boolean arrives() {
      send(
          RouteRequest.newBuilder()
              .setAgent("a")
              .setMap("m")
              .setFrom(here)
              .setTo(goal)
              .setAlgorithm(algorithm)
              .setRadius(radius)
              .setFollow(true)
              .build());
      for (int i = 0; i < EVENTFUL_STEPS && step.getStatus() != Status.ARRIVED; i++) {
        editAtRandom();
        if (step.getStatus() == Status.OK) {
          advance();
        }
        if (random.nextInt(4) == 0) {
          run.restart();
        }
      }
      List.of("p", "q", "r")
          .forEach(name -> change(Edit.newBuilder().setOp(Op.LIFT).setName(name)));
      for (int i = 0; i < 500 && step.getStatus() == Status.OK; i++) {
        advance();
      }
      boolean connected = new MeshRouterFixture(map()).dualPath(snap(here), snap(goal)) != null;
      assertThat(step.getStatus())
          .as(label)
          .isEqualTo(connected ? Status.ARRIVED : Status.UNREACHABLE);
      return connected;
    }

    private void editAtRandom() {
      var edit = Edit.newBuilder().setName(List.of("p", "q", "r").get(random.nextInt(3)));
      Place near = anywhere();
      var area = TestMaps.box(near.getX(), near.getY(), near.getX() + 2, near.getY() + 1);
      Place far = anywhere();
      switch (random.nextInt(algorithm.equals("polyanya") ? 5 : 6)) {
        case 3 -> edit.setOp(Op.ONE_WAY).setArea(area).setHeading(30.0 * random.nextInt(12));
        case 4 -> edit.setOp(Op.LINK).setFrom(near).setTo(far).setCost(0.5);
        case 0 -> edit.setOp(Op.LIFT);
        case 5 -> edit.setOp(Op.COST).setArea(area).setFactor(random.nextBoolean() ? 0.5 : 4);
        default -> edit.setOp(Op.BLOCK).setArea(area);
      }
      NextStep before = step;
      List<Place> restBefore = List.copyOf(rest);
      change(edit);
      if (step.getStatus() != Status.OK || isCaught()) {
        return;
      }
      var open = new OpenGround((MeshLayout) map().layout(), map().network()::isOpen);
      for (int i = 1; i < rest.size(); i++) {
        if (rest.get(i).getLink() == null) {
          assertThat(open.straying(rest.subList(i - 1, i + 1)))
              .as("%s keeps a closed path", label)
              .isLessThan(1e-6);
        }
      }
      if (sent != null && before.getStatus() == Status.OK && rest.equals(restBefore)) {
        assertThat(sent.getCost())
            .as("%s got a needless push", label)
            .isNotCloseTo(before.getCost(), within(1e-7));
      }
      if (step.getExact() && algorithm.equals("polyanya")) {
        double shortest =
            ((MeshRouter.Reached)
                    MeshRouter.shortest(
                        map().network(),
                        snap(here),
                        List.of(snap(goal)),
                        Long.MAX_VALUE,
                        node -> {}))
                .leg()
                .length(0);
        assertThat(step.getCost()).as("%s missed a shortcut", label).isLessThan(shortest + 1e-4);
      }
    }

    private void advance() {
      assertThat(distance(step.getNext(), rest.get(1))).as(label).isLessThan(1e-7);
      double fraction = random.nextDouble(0.1, 1) / distance(here, rest.get(1));
      boolean caught = isCaught();
      if (fraction > 0.99 || rest.get(1).getLink() != null) {
        rest.remove(0);
      } else {
        rest.set(
            0,
            at(
                here.getX() + (rest.get(1).getX() - here.getX()) * fraction,
                here.getY() + (rest.get(1).getY() - here.getY()) * fraction));
      }
      here = at(rest.get(0).getX(), rest.get(0).getY());
      double costBefore = step.getCost();
      send(Positions.of("a", "m", here, null, false));
      if (!caught) {
        assertThat(step.getCost()).as(label).isLessThan(costBefore);
        assertThat(sent == null || sent.getStatus() == Status.ARRIVED)
            .as("%s was on its path", label)
            .isTrue();
      }
    }

    private void change(Edit.Builder edit) {
      send(MapChange.newBuilder().setMap("m").setEdits(List.of(edit.build())).build());
    }

    private void send(EventRecord event) {
      sent = null;
      run.accept(event);
    }

    private void hear(EventRecord event) {
      if (event instanceof NextStep next) {
        step = next;
      } else if (event instanceof FullPath path) {
        sent = path;
        rest.clear();
        rest.addAll(path.getPath());
      }
    }

    private LiveMap map() {
      return run.planner().map("m").cutFor(layout.profile(radius), null);
    }

    private boolean isCaught() {
      return !map().network().isOpen(snap(here).node());
    }

    private Snap snap(Place place) {
      return map().layout().locations().snap(place, map().network()::isOpen);
    }

    private Place anywhere() {
      Network network = map().withoutClosures(Profile.POINT);
      int[] open = IntStream.range(0, network.nodeCount()).filter(network::isOpen).toArray();
      return network.layout().place(open[random.nextInt(open.length)]);
    }

    private static double distance(Place one, Place other) {
      return Math.hypot(one.getX() - other.getX(), one.getY() - other.getY());
    }
  }
}
