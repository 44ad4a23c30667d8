package dev.wayfield.vda5050.message;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A vehicle's {@code state}.
 *
 * @param time its timestamp in epoch milliseconds, or 0 if that cannot be read
 * @param nextSequence the lowest {@code sequenceId} of the nodes that remain, or -1 if none does
 * @param hasRoute whether any node or edge remains, released or not
 * @param location null for a vehicle that knows only nodes
 * @param sinceLastNode in metres, or 0 if it does not say
 * @param safetyStop an emergency stop, or a violated protective field
 * @param actions those of its order, and instant ones
 */
public record VehicleState(
    VehicleHeader header,
    long headerId,
    long time,
    String orderId,
    long orderUpdateId,
    String lastNodeId,
    long lastSequence,
    long nextSequence,
    boolean hasRoute,
    @Nullable Location location,
    double sinceLastNode,
    boolean driving,
    boolean paused,
    boolean safetyStop,
    Mode mode,
    List<ActionState> actions,
    List<Problem> errors)
    implements VehicleMessage {

  /** Who is in control. */
  public enum Mode {
    /** Also {@code SEMIAUTOMATIC}. */
    AUTOMATIC,
    /** A person has taken over for a while. The vehicle keeps its order. */
    INTERVENED,
    /** Also service, teach-in, and any mode that is not known. The vehicle drops its order. */
    MANUAL,
    /** Its state need not be true yet. */
    STARTUP
  }

  /** In metres. The coordinates mean nothing unless it is {@code localized}. */
  public record Location(double x, double y, String mapId, boolean localized) {}

  public record ActionState(String id, String type, String status, @Nullable String result) {
    public boolean hasEnded() {
      return status.equals("FINISHED") || status.equals("FAILED");
    }
  }

  /** One of its {@code errors}. */
  public record Problem(
      String type, String level, String description, Map<String, String> references) {
    /** For a person. */
    public String text() {
      return description.isEmpty() ? type : type + " (" + description + ")";
    }
  }

  /** Whether it would take a new order: it has no route left, and no action that has not ended. */
  public boolean isIdle() {
    return !hasRoute
        && actions.stream()
            .allMatch(
                action -> action.hasEnded() || action.type.equals(MessageWriter.STATE_REQUEST));
  }

  public Optional<Problem> errorOfLevel(String level) {
    return errors.stream().filter(error -> error.level.equals(level)).findFirst();
  }

  /** The actions that it names, also as the cause of an error. */
  public Stream<String> namedActions() {
    return Stream.concat(
        actions.stream().map(ActionState::id),
        errors.stream().map(error -> error.references.getOrDefault("actionId", "")));
  }
}
