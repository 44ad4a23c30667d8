package dev.wayfield.cli.service;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.TopicOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.deployment.Role;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.tools.doctor.Doctor;
import dev.wayfield.tools.doctor.Finding;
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
public final class DoctorCommand extends AbstractCommand {
  @Option(
      names = "--as",
      paramLabel = "service|client",
      description = "Whose needs to check (default service).")
  private Role role = Role.SERVICE;

  @Option(names = "--json", description = "Print one JSON object for each finding.")
  private boolean json;

  @Mixin private final TopicOptions flags = new TopicOptions();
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
      out()
          .printf(
              "%-4s  %-12s  %s%n", result, finding.check(), Descriptions.text(finding.message()));
    }
  }
}
