package dev.wayfield.faults;

import static dev.wayfield.engine.JsonEvents.change;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;

/** Edits to a map that no trip uses. Each must be accepted once, and in order. */
final class EditBurst {
  static final String MAP = "scratch";

  private int sent;
  private int accepted;

  MapChange next() {
    int number = sent++;
    return number == 0
        ? change("'map':'%s','id':'0','define':{'grid':{'rows':['....']}}", MAP)
        : change(
            "'map':'%s','id':'%d','edits':[{'op':'COST','factor':%d,'area':{'places':[{'x':%d,'y':0}]}}]",
            MAP, number, 1 + number % 9, number % 4);
  }

  void onStatus(MapStatus status) {
    assertThat(status.getAccepted()).as("accepted").isTrue();
    assertThat(status.getChange()).isEqualTo(String.valueOf(accepted++));
  }

  boolean allAccepted() {
    return accepted == sent;
  }
}
