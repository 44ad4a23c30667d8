package dev.wayfield.engine.fleet;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Turn;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Floors;
import dev.wayfield.map.TestMaps;
import java.awt.geom.Line2D;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A small random map with a few robots, and an exhaustive search of all that they can do. It shares
 * no code with the planners. Robots move one at a time, which loses nothing, since a place is
 * granted only when it is free.
 */
final class Puzzle {
  enum Kind {
    FOUR_WAY,
    EIGHT_WAY,
    TREE,
    ZONE,
    /** Edges that cross or pass close to nodes, and discs of several sizes. */
    LANES,
    ONE_WAY,
    FORBIDDEN_TURNS,
    FLOORS
  }

  /** Whether a robot can get to its goal. */
  enum Chance {
    /** Whatever moves are made first. */
    ALWAYS,
    NEVER,
    /** Some moves would spoil it for good. */
    UNCERTAIN
  }

  final List<Place> places = new ArrayList<>();
  final List<Integer> starts = new ArrayList<>();

  /** -1 for a robot that is idle. */
  final List<Integer> goals = new ArrayList<>();

  final List<Double> radii = new ArrayList<>();
  final MapChange change;

  private final Random random;
  private final Set<List<Integer>> arcs = new LinkedHashSet<>();
  private final Set<List<Integer>> forbidden = new LinkedHashSet<>();
  private final Set<Integer> zone = new TreeSet<>();
  private final List<Edit> edits = new ArrayList<>();
  private int capacity = 1;

  Puzzle(Kind kind, Random random) {
    this.random = random;
    MapDefinition map =
        switch (kind) {
          case FOUR_WAY, ZONE ->
              MapDefinition.newBuilder()
                  .setGrid(grid(Moves.FOUR, null, 7 + random.nextInt(6)))
                  .build();
          case EIGHT_WAY ->
              MapDefinition.newBuilder()
                  .setGrid(grid(Moves.OCTILE, null, 7 + random.nextInt(6)))
                  .build();
          case FLOORS -> floors();
          default -> graph(kind);
        };
    if (kind == Kind.ZONE) {
      addZone();
    }
    change = MapChange.newBuilder().setMap("m").setDefine(map).setEdits(edits).build();
    int count = 2 + random.nextInt(kind == Kind.FORBIDDEN_TURNS ? 2 : 3);
    for (int tries = 0; tries < 50 && starts.size() < count; tries++) {
      int start = random.nextInt(places.size());
      radii.add(kind == Kind.LANES ? 0.1 + 0.2 * random.nextInt(3) : 0);
      if (isFree(starts, starts.size(), start, start) && hasRoom(starts, start)) {
        starts.add(start);
        goals.add(starts.size() > 1 && random.nextInt(4) == 0 ? -1 : random.nextInt(places.size()));
      } else {
        radii.remove(starts.size());
      }
    }
  }

  /** Grows a set of cells, which seldom touch but where they grew from. */
  private Grid grid(Moves moves, String floor, int size) {
    Set<List<Integer>> open = new LinkedHashSet<>(List.of(List.of(3, 3)));
    List<List<Integer>> sides =
        List.of(List.of(1, 0), List.of(-1, 0), List.of(0, 1), List.of(0, -1));
    while (open.size() < size) {
      int x = random.nextInt(7);
      int y = random.nextInt(7);
      long touching =
          sides.stream()
              .filter(side -> open.contains(List.of(x + side.get(0), y + side.get(1))))
              .count();
      if (touching == 1 || (touching > 1 && random.nextInt(4) == 0)) {
        open.add(List.of(x, y));
      }
    }
    List<List<Integer>> cells = List.copyOf(open);
    int first = places.size();
    char[][] rows = new char[7][7];
    Arrays.stream(rows).forEach(row -> Arrays.fill(row, '@'));
    for (List<Integer> cell : cells) {
      int x = cell.get(0);
      int y = cell.get(1);
      rows[y][x] = '.';
      places.add(Floors.orOn(JsonEvents.at(x, y), floor));
      for (List<Integer> other : cells) {
        int dx = Math.abs(other.get(0) - x);
        int dy = Math.abs(other.get(1) - y);
        boolean diagonal =
            moves == Moves.OCTILE
                && dx == 1
                && dy == 1
                && open.contains(List.of(x, other.get(1)))
                && open.contains(List.of(other.get(0), y));
        if (dx + dy == 1 || diagonal) {
          arcs.add(List.of(first + cells.indexOf(cell), first + cells.indexOf(other)));
        }
      }
    }
    return new Grid(Arrays.stream(rows).map(String::new).toList(), moves, List.of(), null);
  }

  private MapDefinition floors() {
    List<Floor> floors =
        List.of(new Floor("G", grid(Moves.FOUR, "G", 5)), new Floor("U", grid(Moves.FOUR, "U", 5)));
    int from = random.nextInt(5);
    int to = 5 + random.nextInt(5);
    arcs.addAll(List.of(List.of(from, to), List.of(to, from)));
    edits.add(
        Edit.newBuilder()
            .setOp(Op.LINK)
            .setName("lift")
            .setCost(3)
            .setFrom(places.get(from))
            .setTo(places.get(to))
            .build());
    return MapDefinition.newBuilder().setFloors(floors).build();
  }

  private void addZone() {
    int centre = random.nextInt(places.size());
    arcs.stream().filter(arc -> arc.get(0) == centre).forEach(zone::addAll);
    capacity = 1 + random.nextInt(2);
    edits.add(
        Edit.newBuilder()
            .setOp(Op.ZONE)
            .setName("zone")
            .setCapacity(capacity)
            .setArea(TestMaps.places(zone.stream().map(places::get).toList()))
            .build());
  }

  private MapDefinition graph(Kind kind) {
    int size = 6 + random.nextInt(5);
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      nodes.add(new Node("n" + i, 8 * random.nextDouble(), 8 * random.nextDouble(), null));
      places.add(Places.of(nodes.get(i).getX(), nodes.get(i).getY(), null, "n" + i));
    }
    // One-way edges form a ring, so that every node can be reached.
    int ring = kind == Kind.ONE_WAY ? 3 + random.nextInt(size - 3) : 1;
    for (int i = 0; i < size; i++) {
      if (i >= ring) {
        join(i, Math.max(0, i - 1 - random.nextInt(3)));
      } else if (ring > 1) {
        arcs.add(List.of(i, (i + 1) % ring));
      }
    }
    for (int extra = kind == Kind.TREE ? 0 : random.nextInt(3); extra > 0; extra--) {
      int from = 1 + random.nextInt(size - 1);
      join(from, random.nextInt(from));
    }
    for (List<Integer> in : kind == Kind.FORBIDDEN_TURNS ? arcs : Set.<List<Integer>>of()) {
      for (List<Integer> out : arcs) {
        if (in.get(1).equals(out.get(0)) && random.nextInt(9) == 0) {
          forbidden.add(List.of(in.get(0), in.get(1), out.get(1)));
        }
      }
    }
    return MapDefinition.newBuilder()
        .setGraph(
            Graph.newBuilder()
                .setNodes(nodes)
                .setEdges(
                    arcs.stream()
                        .map(arc -> Edges.of("n" + arc.get(0), "n" + arc.get(1), null, true, null))
                        .toList())
                .setTurns(
                    forbidden.stream()
                        .map(
                            turn ->
                                Turn.newBuilder()
                                    .setNodes(turn.stream().map(node -> "n" + node).toList())
                                    .build())
                        .toList())
                .build())
        .build();
  }

  private void join(int one, int other) {
    arcs.addAll(List.of(List.of(one, other), List.of(other, one)));
  }

  /** For each robot. A state is where each is, and then where each came from if that matters. */
  List<Chance> solve() {
    int count = starts.size();
    List<Integer> first = new ArrayList<>(starts);
    first.addAll(Collections.nCopies(count, -1));
    Map<List<Integer>, List<List<Integer>>> before =
        new HashMap<>(Map.of(first, new ArrayList<>()));
    for (Deque<List<Integer>> open = new ArrayDeque<>(List.of(first)); !open.isEmpty(); ) {
      List<Integer> state = open.remove();
      for (List<Integer> next : successors(state)) {
        if (before.putIfAbsent(next, new ArrayList<>()) == null) {
          open.add(next);
        }
        before.get(next).add(state);
      }
    }
    return IntStream.range(0, count).mapToObj(robot -> chanceOf(robot, before)).toList();
  }

  private Chance chanceOf(int robot, Map<List<Integer>, List<List<Integer>>> before) {
    Set<List<Integer>> good = new HashSet<>(before.keySet());
    good.removeIf(state -> goals.get(robot) >= 0 && !state.get(robot).equals(goals.get(robot)));
    for (Deque<List<Integer>> open = new ArrayDeque<>(good); !open.isEmpty(); ) {
      before.get(open.remove()).stream().filter(good::add).forEach(open::add);
    }
    return good.isEmpty()
        ? Chance.NEVER
        : good.size() == before.size() ? Chance.ALWAYS : Chance.UNCERTAIN;
  }

  private List<List<Integer>> successors(List<Integer> state) {
    int count = starts.size();
    List<Integer> at = state.subList(0, count);
    List<List<Integer>> found = new ArrayList<>();
    for (List<Integer> arc : arcs) {
      int from = arc.get(0);
      int to = arc.get(1);
      int robot = at.indexOf(from);
      if (robot >= 0
          && isFree(at, robot, from, to)
          && (zone.contains(from) || hasRoom(at, to))
          && !forbidden.contains(List.of(state.get(count + robot), from, to))) {
        List<Integer> next = new ArrayList<>(state);
        next.set(robot, to);
        next.set(count + robot, forbidden.isEmpty() ? -1 : from);
        found.add(next);
      }
    }
    return found;
  }

  private boolean hasRoom(List<Integer> at, int to) {
    return !zone.contains(to) || at.stream().filter(zone::contains).count() < capacity;
  }

  private boolean isFree(List<Integer> at, int robot, int from, int to) {
    Place start = places.get(from);
    Place end = places.get(to);
    for (int other = 0; other < at.size(); other++) {
      Place there = places.get(at.get(other));
      double distance =
          Line2D.ptSegDist(
              start.getX(), start.getY(), end.getX(), end.getY(), there.getX(), there.getY());
      if (other != robot
          && (at.get(other) == to || distance < radii.get(robot) + radii.get(other))) {
        return false;
      }
    }
    return true;
  }
}
