package dev.wayfield.engine.keeper;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.MapChanged;
import java.util.List;
import org.junit.jupiter.api.Test;

class MapKeeperTest {
  private final KeeperFixture rig = new KeeperFixture();
  private final MapChange ring = change("'map':'m','id':'c1'," + RING);

  @Test
  void tellsEveryPlannerOfAnAcceptedChangeAndOnlyTheVersionOfARefusedOne() {
    rig.send(ring, change("'map':'m','edits':[{'op':'BLOCK','area':{'places':[{'x':9,'y':9}]}}]"));
    assertThat(rig.statuses.get(0)).isEqualTo(new MapStatus("m", "c1", 1L, true, null, 0));
    assertThat(rig.lastStatus().getAccepted()).isFalse();
    assertThat(rig.lastStatus().getVersion()).isEqualTo(1);
    assertThat(rig.journal)
        .containsOnly(List.of(new MapChanged(1L, ring), new MapChanged(2L, null)));
  }

  @Test
  void byMapOnlyTheOwnerGetsTheChange() {
    rig.partitioning = new Partitioning(2, true);
    rig.send(ring);
    assertThat(rig.journal)
        .containsExactlyInAnyOrder(
            List.of(new MapChanged(1L, ring)), List.of(new MapChanged(1L, null)));
  }

  @Test
  void refusesUnknownSymbolsAndBadNamesWithAReason() {
    MapChange otherMoves = change("'map':'m'," + RING);
    otherMoves.getDefine().getGrid().setMoves(Moves.OTHER);
    MapChange otherOp = change("'map':'m'," + closure("door", 0));
    otherOp.getEdits().get(0).setOp(Op.OTHER);
    rig.send(ring);

    assertRefused(otherMoves, "moves");
    assertRefused(otherOp, "op");
    assertRefused(change("'map':'elsewhere'," + closure("door", 0)), "elsewhere");
    assertRefused(change("'map':''," + RING), "names no map");
    assertRefused(change("'map':'m'," + closure("d".repeat(1001), 0)), "the limit is 1000");
    assertRefused(change("'map':'%s'," + RING, "m".repeat(900_000)), "the limit is 1000");
    assertThat(rig.lastStatus().getMap()).hasSize(1000);
  }

  @Test
  void anOverlayExpiresOnceByALiftThatNamesItsVersion() {
    rig.now = 1000;
    rig.send(ring, change("'map':'m'," + closure("door", 500)));
    assertThat(rig.keeper().nextDeadline()).isEqualTo(1500);
    assertThat(rig.keeper().onTime(1499)).isEmpty();

    MapChange lift = rig.keeper().onTime(1500).orElseThrow();
    assertThat(lift)
        .isEqualTo(
            change(
                "'map':'m','id':'expiry:door','time':1500,"
                    + "'edits':[{'op':'LIFT','name':'door','ifVersion':2}]"));
    assertThat(rig.keeper().onTime(9999)).isEmpty();

    rig.send(lift);
    assertThat(rig.lastStatus()).isEqualTo(new MapStatus("m", "expiry:door", 3L, true, null, 0));
    assertThat(rig.storedKeys()).noneMatch(key -> key.startsWith("timer/"));
  }

  @Test
  void aLateLiftLeavesTheTimerOfANewerOverlay() {
    rig.send(ring, change("'map':'m'," + closure("door", 500)));
    MapChange lift = rig.keeper().onTime(500).orElseThrow();
    rig.now = 500;
    rig.send(change("'map':'m'," + closure("door", 500)), lift);
    assertThat(rig.keeper().nextDeadline()).isEqualTo(1000);
  }

  @Test
  void aTimerEndsWithWhatItTimes() {
    String lift = "'edits':[{'op':'LIFT','name':'door'}]";
    for (String ending : List.of(closure("door", 0), lift, "'remove':true")) {
      rig.send(ring, change("'map':'m'," + closure("door", 500)), change("'map':'m'," + ending));
      assertThat(rig.keeper().nextDeadline()).as(ending).isEqualTo(Long.MAX_VALUE);
    }
  }

  @Test
  void aRefusedChangeSetsNoTimerAndAHugeTtlDoesNotWrap() {
    rig.now = 5;
    rig.send(change("'map':'m'," + closure("early", 1)));
    rig.send(ring, change("'map':'m'," + closure("door", Long.MAX_VALUE)));
    assertThat(rig.keeper().nextDeadline()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aLiftThatMayBeLostCanBeWrittenAgain() {
    rig.send(ring, change("'map':'m'," + closure("door", 500)));
    MapChange lift = rig.keeper().onTime(500).orElseThrow();
    MapKeeper restarted = rig.keeper();
    restarted.rearmTimers();
    assertThat(restarted.onTime(500)).contains(lift);
    assertThat(restarted.onTime(500)).isEmpty();
  }

  private void assertRefused(MapChange change, String reason) {
    rig.send(change);
    assertThat(rig.lastStatus().getAccepted()).isFalse();
    assertThat(rig.lastStatus().getMessage()).contains(reason);
  }
}
