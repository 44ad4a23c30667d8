package dev.wayfield.tools.doctor;

import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.tools.doctor.Finding.Result;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Passes findings on as they are made, and remembers the worst. */
final class FindingCollector {
  private final Consumer<Finding> reader;
  private final Set<String> checksWithFindings = new HashSet<>();
  private Result worst = Result.OK;

  FindingCollector(Consumer<Finding> reader) {
    this.reader = reader;
  }

  void add(String check, Result result, String message) {
    checksWithFindings.add(check);
    worst = result.compareTo(worst) > 0 ? result : worst;
    reader.accept(new Finding(check, result, message));
  }

  /** Reports the check as OK, unless it already has a finding. */
  void otherwiseOk(String check, String message) {
    if (!checksWithFindings.contains(check)) {
      add(check, Result.OK, message);
    }
  }

  /** One finding for all the topics that have the same thing wrong; none if there are none. */
  void addForTopics(String check, Result result, Collection<String> topics, String template) {
    if (!topics.isEmpty()) {
      add(check, result, template.formatted(SecurityErrors.topics(topics)));
    }
  }

  /** {@code what} is such as "Write on the topic t". */
  void denied(String check, String what) {
    add(check, Result.FAIL, "" + SecurityErrors.denied(what, null).getMessage());
  }

  Result worst() {
    return worst;
  }
}
