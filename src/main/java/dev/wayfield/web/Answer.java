package dev.wayfield.web;

import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import org.jspecify.annotations.Nullable;

/**
 * What a next step and a full path have in common.
 *
 * @param time when the viewer saw it
 */
record Answer(
    long time,
    @Nullable String request,
    long seq,
    @Nullable String map,
    long mapVersion,
    Status status,
    Cause cause,
    @Nullable String change,
    @Nullable Double cost,
    boolean exact,
    Source source,
    @Nullable Long positionTime,
    @Nullable String message) {

  static Answer of(NextStep step, long time) {
    return new Answer(
        time,
        Names.cut(step.getRequest()),
        step.getSeq(),
        Names.cut(step.getMap()),
        step.getMapVersion(),
        step.getStatus(),
        step.getCause(),
        Names.cut(step.getChange()),
        step.getCost(),
        step.getExact(),
        step.getSource(),
        step.getPositionTime(),
        Names.cut(step.getMessage()));
  }

  static Answer of(FullPath path, long time) {
    return new Answer(
        time,
        Names.cut(path.getRequest()),
        path.getSeq(),
        Names.cut(path.getMap()),
        path.getMapVersion(),
        path.getStatus(),
        path.getCause(),
        Names.cut(path.getChange()),
        path.getCost(),
        path.getExact(),
        path.getSource(),
        path.getPositionTime(),
        Names.cut(path.getMessage()));
  }
}
