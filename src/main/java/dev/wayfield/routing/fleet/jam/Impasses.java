package dev.wayfield.routing.fleet.jam;

import dev.wayfield.events.Place;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Holds;
import dev.wayfield.routing.fleet.JamNotes;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds and reports the members for which no way was found, until something that mattered changes.
 */
final class Impasses {
  private static final int MOST_NAMES = 3;

  private final Fleet fleet;

  Impasses(Fleet fleet) {
    this.fleet = fleet;
  }

  /** There is no way round members that will not move. */
  void declareBarred(Member member, Member first, Collection<Member> met) {
    String why =
        first.isHalted()
            ? "has halted"
            : fleet.isParked(first)
                ? "has stopped moving"
                : "still holds places of an earlier grant";
    declare(member, met, first, "%s %s, and there is no way round".formatted(first.name(), why));
  }

  /** No moves of the members around it let it through. */
  void declareJammed(Member member, List<Member> involved, boolean isProven) {
    List<Member> others = involved.stream().filter(other -> !other.equals(member)).toList();
    if (others.isEmpty()) {
      declare(member, others, null, "it cannot get from where it stands to its route");
      return;
    }
    String names =
        others.stream().limit(MOST_NAMES).map(Member::name).collect(Collectors.joining(", "));
    declare(
        member,
        others,
        others.get(0),
        "it is jammed with %s%s, and %s; move one of them, or change a goal"
            .formatted(
                names,
                others.size() > MOST_NAMES ? " and " + (others.size() - MOST_NAMES) + " more" : "",
                isProven ? "there is no room to pass" : "no way to pass was found"));
  }

  /** Whether a member has an impasse, and all that it rests on is as it was. */
  boolean stands(Member member) {
    JamNotes.Impasse impasse = member.notes().jam().impasse();
    return impasse != null && impasse.fingerprint() == fingerprint(impasse.witnesses());
  }

  private void declare(
      Member member, Collection<Member> met, @Nullable Member culprit, String reason) {
    List<Spot> ahead = RouteAhead.placesOf(member, 2);
    List<Member> inFront =
        ahead.size() < 2 ? List.of() : fleet.table().blockers(member, ahead.get(0), ahead.get(1));
    List<Long> witnesses =
        Stream.concat(met.stream(), inFront.stream()).map(Member::number).distinct().toList();
    fleet.setScript(member, null);
    member.notes().jam().setImpasse(new JamNotes.Impasse(witnesses, fingerprint(witnesses)));
    fleet.waitFor(member, inFront.isEmpty() ? culprit : inFront.get(0), reason);
  }

  private long fingerprint(List<Long> witnesses) {
    long hash = 0;
    for (long number : witnesses) {
      Member member = fleet.member(number);
      hash = HashCommon.murmurHash3(hash + (member == null ? 1 : stateOf(member)));
    }
    return hash;
  }

  private int stateOf(Member member) {
    Holds holds = member.holds();
    Place end = holds.end().place();
    return Objects.hash(
        holds.end().node(),
        end.getX(),
        end.getY(),
        holds.reserved(),
        holds.retained().stream().mapToInt(List::size).sum(),
        member.radius(),
        member.profile(),
        member.goal(),
        member.isHalted(),
        fleet.isParked(member));
  }
}
