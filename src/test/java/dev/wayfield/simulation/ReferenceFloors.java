package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Several grids, with cells numbered floor by floor. */
final class ReferenceFloors implements ReferenceLayout {
  private final List<ReferenceGrid> grids = new ArrayList<>();
  private final List<Arc> arcs = new ArrayList<>();
  private int size;

  ReferenceFloors(List<Floor> floors) {
    for (Floor floor : floors) {
      var grid = new ReferenceGrid(floor.getGrid(), floor.getName(), size, arcs.size());
      grids.add(grid);
      arcs.addAll(grid.arcs());
      size += grid.size();
    }
  }

  @Override
  public List<ReferenceGrid> grids() {
    return grids;
  }

  @Override
  public boolean hasSeveralFloors() {
    return true;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public List<Arc> arcs() {
    return arcs;
  }

  @Override
  public List<Arc> arcsFrom(int place) {
    return gridOf(place).arcsFrom(place);
  }

  @Override
  public int locate(Place place) {
    return grids.stream().mapToInt(grid -> grid.locate(place)).max().orElseThrow();
  }

  @Override
  public int identify(Place place) {
    return grids.stream().mapToInt(grid -> grid.identify(place)).max().orElseThrow();
  }

  @Override
  public Place place(int place) {
    return gridOf(place).place(place);
  }

  @Override
  public Place measured(Place place) {
    return grids.stream()
        .filter(grid -> grid.floor.equals(place.getFloor()))
        .findAny()
        .map(grid -> grid.measured(place))
        .orElse(place);
  }

  @Override
  public Region region(Area area) {
    var cells = new BitSet();
    grids.forEach(grid -> cells.or(grid.region(area).places()));
    return new Region(cells, new BitSet());
  }

  @Override
  public boolean holds(Area area) {
    return area.getEdges().isEmpty()
        && !lacksFloor(area)
        && ReferenceLayout.placesOf(area).allMatch(place -> locate(place) != NOWHERE);
  }

  @Override
  public boolean startsAsWall(int place) {
    return gridOf(place).startsAsWall(place);
  }

  @Override
  public double startingFactor(Arc arc) {
    return gridOf(arc.to()).startingFactor(arc);
  }

  @Override
  public BitSet tooTight(BitSet closed, double radius) {
    var tight = new BitSet();
    grids.forEach(grid -> tight.or(grid.tooTight(closed, radius)));
    return tight;
  }

  @Override
  public boolean clearsCorners(Arc arc, IntPredicate open) {
    return gridOf(arc.to()).clearsCorners(arc, open);
  }
}
