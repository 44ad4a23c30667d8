package dev.wayfield.map.edit;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.MapException;
import org.jspecify.annotations.Nullable;

/** Checks that an edit has the fields that its op needs, and no others. It needs no map. */
final class EditValidator {
  private EditValidator() {}

  static void check(Edit edit) {
    Op op = edit.getOp();
    require(
        op != Op.OTHER, "op must be BLOCK, OPEN, COST, GOAL, LIFT, ONE_WAY, LINK, ZONE or SPEED");
    checkName(op, edit.getName());
    checkArea(op, edit.getArea());
    checkOwnFields(op, edit);
    checkOverlayFields(op, edit);
    checkLinkFields(op, edit);
  }

  private static void checkName(Op op, @Nullable String name) {
    if (name == null) {
      require(op != Op.GOAL && op != Op.LIFT, "GOAL and LIFT need a name");
      require(op != Op.ONE_WAY && op != Op.LINK, "ONE_WAY and LINK need a name");
      require(op != Op.SPEED, "SPEED needs a name");
      require(op != Op.ZONE, "ZONE needs a name");
    } else {
      require(!name.isEmpty(), "a name cannot be empty");
      require(op != Op.OPEN, "OPEN takes no name; use LIFT to remove an overlay");
    }
  }

  private static void checkArea(Op op, @Nullable Area area) {
    if (area == null) {
      require(
          op == Op.LIFT || op == Op.LINK || op == Op.SPEED,
          "every op but LIFT, LINK and SPEED needs an area");
    } else {
      require(op != Op.SPEED, "SPEED takes no area: speeds lists its edges");
      require(op != Op.LIFT, "LIFT takes no area: it removes all of its overlay");
      require(op != Op.GOAL || area.getEdges().isEmpty(), "a goal cannot be an edge");
      require(op != Op.ZONE || area.getEdges().isEmpty(), "a zone is made of nodes, not edges");
    }
  }

  /** The fields that only some ops take. */
  private static void checkOwnFields(Op op, Edit edit) {
    require(op == Op.SPEED || edit.getSpeeds().isEmpty(), "only SPEED takes speeds");
    require(
        !edit.getSkipMissing()
            || !(op == Op.LIFT || op == Op.LINK || op == Op.GOAL || op == Op.ZONE),
        "only an edit that can list edges takes skipMissing");
    require(op != Op.ZONE || edit.getCapacity() > 0, "ZONE needs a capacity of 1 or more");
    require(op == Op.ZONE || edit.getCapacity() == 0, "only ZONE takes a capacity");
    require(op == Op.COST || edit.getFactor() == 1, "only COST takes a factor");
    require(op == Op.LIFT || edit.getIfVersion() == 0, "only LIFT takes ifVersion");
    Double heading = edit.getHeading();
    require(op == Op.ONE_WAY || heading == null, "only ONE_WAY takes a heading");
    require(
        op != Op.ONE_WAY || (heading != null && Double.isFinite(heading)),
        "ONE_WAY needs a heading, which is a finite number");
  }

  private static void checkOverlayFields(Op op, Edit edit) {
    require(edit.getTtlMs() >= 0, "ttlMs cannot be negative");
    if (edit.getName() == null || op == Op.LIFT) {
      require(edit.getTtlMs() == 0, "only a named overlay or goal takes ttlMs");
      require(
          edit.getOnly().isEmpty() && edit.getExcept().isEmpty(),
          "only a named overlay or goal takes only and except");
    }
  }

  private static void checkLinkFields(Op op, Edit edit) {
    if (op == Op.LINK) {
      require(edit.getFrom() != null && edit.getTo() != null, "LINK needs from and to");
      require(edit.getArea() == null, "LINK takes no area: from and to are its ends");
    } else {
      require(
          edit.getFrom() == null
              && edit.getTo() == null
              && edit.getCost() == 0
              && !edit.getOneWay(),
          "only LINK takes from, to, cost and oneWay");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new MapException(otherwise);
    }
  }
}
