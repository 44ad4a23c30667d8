package dev.wayfield.tools.web.fleet;

import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredNotice;
import java.nio.ByteBuffer;
import java.util.List;

/** Members of the map "m", as a coordinator would store them. */
public final class StoredMemberSamples {
  private StoredMemberSamples() {}

  /** One that was granted the rest of its places at {@code time}, for a position of that time. */
  public static StoredMember moving(String name, long time, Place... grant) {
    var member = new StoredMember();
    member.setMap("m");
    member.setAgent(name);
    member.setBehind(List.of());
    member.setPath(List.of(grant));
    member.setGranted(grant.length - 1);
    member.setRetained(List.of());
    member.setNotes(ByteBuffer.allocate(0));
    member.setMovedAt(time);
    member.setPositionTime(time);
    return member;
  }

  public static StoredMember held(String name, long since, Place at, String blocker) {
    StoredMember member = moving(name, since, at);
    member.setNotice(new StoredNotice(Status.HELD, null, blocker, null, since));
    return member;
  }
}
