package dev.wayfield.engine.queries;

import dev.wayfield.events.QueryAnswer;
import java.util.Optional;

/**
 * The work on one query, on one state of its map. It keeps its logical state in a {@link
 * QueryProgress}, so a job that is made anew from that goes on as the old one would.
 */
interface QueryJob {
  /**
   * Goes on until the planner's meter has reached {@code until}, and always gets somewhere.
   *
   * @return the answer, once it has that
   */
  Optional<QueryAnswer> advance(long until);
}
