package dev.wayfield.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.wayfield.doctor.Doctor;
import dev.wayfield.doctor.Finding;
import dev.wayfield.events.internal.Words;
import dev.wayfield.setup.Role;
import dev.wayfield.streams.ServiceOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    header = "Check a set-up, and say what to fix.",
    description = {
      "Give it the settings of the service, or those of a client with --as client. It changes"
          + " nothing. A warning leaves the exit status at 0.",
      ""
    })
final class DoctorCommand extends Subcommand {
  @Option(
      names = "--as",
      paramLabel = "service|client",
      description = "Whose needs to check (default service).")
  private Role role = Role.SERVICE;

  @Option(names = "--json", description = "Print one JSON object for each finding.")
  private boolean json;

  @Mixin private final TopicFlags flags = new TopicFlags();
  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() {
    ServiceOptions options = flags.options();
    return switch (Doctor.examine(clusterOptions.cluster(), options, role, this::print)) {
      case OK, SKIP, WARN -> ExitStatus.DONE;
      case FAIL -> ExitStatus.NEGATIVE;
      case DOWN -> ExitStatus.OUT_OF_REACH;
    };
  }

  private void print(Finding finding) {
    String result = finding.result().name();
    if (json) {
      out()
          .println(
              JsonNodeFactory.instance
                  .objectNode()
                  .put("check", finding.check())
                  .put("result", result)
                  .put("message", finding.message()));
    } else {
      out().printf("%-4s  %-12s  %s%n", result, finding.check(), Words.text(finding.message()));
    }
  }
}
