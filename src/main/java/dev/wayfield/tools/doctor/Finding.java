package dev.wayfield.tools.doctor;

/**
 * One line of a report.
 *
 * @param message what was found and, if it is a problem, what to do
 */
public record Finding(String check, Result result, String message) {
  /** From the best to the worst. */
  public enum Result {
    OK,
    /** These credentials, or this cluster, do not let it be checked. */
    SKIP,
    /** It works, but may not go on doing so. */
    WARN,
    FAIL,
    /** Kafka or the registry does not answer, or does not let us in. */
    DOWN
  }
}
